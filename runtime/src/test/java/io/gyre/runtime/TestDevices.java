package io.gyre.runtime;

import java.util.List;
import java.util.stream.Stream;

/**
 * The devices that tests run on: all that open here, or those that {@code GYRE_TEST_DEVICES} lists, which then must
 * open.
 */
public final class TestDevices {
    public static final String ALL = "io.gyre.runtime.TestDevices#all";
    /** Without the emulator, which is too slow for whole training runs. */
    public static final String REAL = "io.gyre.runtime.TestDevices#real";

    private TestDevices() {}

    public static List<String> all() {
        String listed = System.getenv("GYRE_TEST_DEVICES");
        if (listed != null) {
            return Stream.of(listed.split(",", -1)).toList();
        }
        return Device.providers().stream()
                .filter(TestDevices::opens)
                .map(DeviceProvider::name)
                .toList();
    }

    public static List<String> real() {
        return all().stream().filter(name -> !name.equals("emulator")).toList();
    }

    private static boolean opens(DeviceProvider provider) {
        try {
            provider.open().close();
            return true;
        } catch (RefusedException _) {
            return false;
        }
    }
}

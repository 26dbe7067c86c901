package io.gyre.tornado;

import io.gyre.runtime.Device;
import io.gyre.runtime.DeviceProvider;
import io.gyre.runtime.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import java.util.Properties;

/** Provides {@code tornado}. It names nothing of TornadoVM, so that it also loads in a JVM that lacks it. */
public final class TornadoProvider implements DeviceProvider {
    /** Flags under which an array's elements do not start 16 bytes in, where wide loads need them. */
    private static final List<String> OTHER_HEADERS =
            List.of("-XX:+UseCompactObjectHeaders", "-XX:-UseCompressedClassPointers");

    @Override
    public String name() {
        return "tornado";
    }

    @Override
    public int preference() {
        return 20;
    }

    @Override
    public boolean wasAskedFor() {
        return ModuleLayer.boot().findModule("tornado.runtime").isPresent();
    }

    @Override
    public Device open() {
        if (!wasAskedFor()) {
            throw new RefusedException(
                    "this JVM was started without TornadoVM (use the tornado launcher, or ./gyre with --device tornado)");
        }
        if (ModuleLayer.boot().findModule("tornado.drivers.ptx").isEmpty()) {
            throw new RefusedException(
                    "this TornadoVM has no PTX back end (install it with `sdk install tornadovm 5.2.0-jdk25-ptx`)");
        }
        for (String flag : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (OTHER_HEADERS.contains(flag)) {
                throw new RefusedException("it cannot run under " + flag + " (leave that out)");
            }
        }
        applySettings();
        return TornadoDevice.open();
    }

    /** TornadoVM reads only its SDK's own file, and system properties. */
    private static void applySettings() {
        try (InputStream file =
                Objects.requireNonNull(TornadoProvider.class.getResourceAsStream("tornado.properties"))) {
            Properties settings = new Properties();
            settings.load(file);
            settings.forEach(System.getProperties()::putIfAbsent);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

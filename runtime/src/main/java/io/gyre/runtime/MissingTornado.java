package io.gyre.runtime;

/** Speaks for the {@code tornado} device in a build that does not have it. */
final class MissingTornado implements DeviceProvider {
    @Override
    public String name() {
        return "tornado";
    }

    @Override
    public int preference() {
        return 20;
    }

    @Override
    public Device open() {
        throw new RefusedException("this build has no TornadoVM (install its PTX build with"
                + " `sdk install tornadovm 5.2.0-jdk25-ptx`, and run ./gyre again with TORNADOVM_HOME set)");
    }
}

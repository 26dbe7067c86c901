package io.gyre.cli;

import io.gyre.runtime.Device;
import io.gyre.runtime.DeviceProvider;
import io.gyre.runtime.RefusedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "devices", description = "List the devices, the preferred one first, and why one is unavailable.")
final class DevicesCommand implements Runnable {
    @Mixin
    Console console;

    @Override
    public void run() {
        for (DeviceProvider provider : Device.providers()) {
            String name = provider.name();
            try (Device device = provider.open()) {
                console.result(
                        Console.format("%-9s %s", name, device.card()),
                        json -> json.put("device", name).put("available", true).put("card", device.card()));
            } catch (RefusedException e) {
                String reason = String.valueOf(e.getMessage());
                console.result(
                        Console.format("%-9s unavailable: %s", name, reason),
                        json -> json.put("device", name).put("available", false).put("reason", reason));
            }
        }
    }
}

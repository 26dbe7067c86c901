package io.gyre.cli;

import io.gyre.kernels.Precision;
import io.gyre.kernels.PtxListing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ptx", description = "Print a kernel's PTX, specialised on 4096 rows of 256 columns. Needs no GPU.")
final class PtxCommand implements Runnable {
    @Parameters(
            paramLabel = "KERNEL",
            description = "An operation such as spmm or dense, or a variant such as spmm:definition.")
    String kernel;

    @Option(
            names = "--precision",
            paramLabel = "tf32|fp32",
            description = "The precision of dense products (default: tf32).")
    Precision precision = Precision.TF32;

    @Mixin
    VariantsOption variants;

    @Mixin
    Console console;

    @Override
    public void run() {
        String ptx = PtxListing.of(kernel, precision);
        console.result(ptx, json -> json.put("kernel", kernel).put("ptx", ptx));
    }
}

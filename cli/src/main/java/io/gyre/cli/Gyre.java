package io.gyre.cli;

import io.gyre.graph.InputException;
import io.gyre.kernels.WrongResultException;
import io.gyre.models.DivergedException;
import io.gyre.models.StoppedException;
import io.gyre.ptx.lowering.LoweringException;
import io.gyre.runtime.RefusedException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point. The exit status is 0 when done, 2 for bad usage or input, 130 if interrupted, and 1 for anything else. */
@Command(
        name = "gyre",
        description = "Graph neural networks on GPU tensor cores.",
        mixinStandardHelpOptions = true,
        versionProvider = Gyre.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpAutoWidth = false,
        usageHelpWidth = 100,
        scope = ScopeType.INHERIT)
public final class Gyre {
    private static final int BAD_INPUT = 2;
    private static final int FAILED = 1;
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            DevicesCommand.class,
            InfoCommand.class,
            ConvertCommand.class,
            TrainCommand.class,
            PredictCommand.class,
            QuantizeCommand.class,
            ImportCommand.class,
            PropagateCommand.class,
            PartitionCommand.class,
            StudyCommand.class,
            BenchCommand.class,
            PtxCommand.class);

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"gyre " + Gyre.class.getPackage().getImplementationVersion()};
        }
    }

    Gyre() {}

    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        VectorModule.load();
        System.exit(run(
                new PrintWriter(System.out, true, System.out.charset()),
                new PrintWriter(System.err, true, System.err.charset()),
                arguments));
    }

    /** Reading a command's options takes time, so if the word names one, the others are left out. */
    static CommandLine commands(String word) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> Objects.requireNonNull(command.getAnnotation(Command.class))
                        .name()
                        .equals(word))
                .toList();
        CommandLine gyre = new CommandLine(new Gyre());
        (named.isEmpty() ? COMMANDS : named).forEach(gyre::addSubcommand);
        return gyre;
    }

    static int run(PrintWriter out, PrintWriter err, String... arguments) {
        String[] words = arguments.length == 0 ? new String[] {"--help"} : arguments;
        CommandLine command = commands(words[0])
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setExecutionStrategy(Gyre::execute)
                .setParameterExceptionHandler((e, _) -> badUsage(e, err))
                .setExecutionExceptionHandler((e, _, _) -> failed(e, err));
        Choices.register(command);
        try {
            return command.execute(words);
        } catch (OutOfMemoryError _) {
            err.println("gyre: the job does not fit in the Java heap of "
                    + (Runtime.getRuntime().maxMemory() >> 20) + " MB (raise it with GYRE_JAVA_OPTIONS=-Xmx...)");
            return FAILED;
        }
    }

    private static int execute(ParseResult parsed) {
        ParseResult configured;
        try {
            for (Object mixin : mixins(parsed)) {
                OptionalInt status = mixin instanceof WorkersOption workers
                        ? workers.handOver(parsed.originalArgs())
                        : OptionalInt.empty();
                if (status.isPresent()) {
                    return status.getAsInt();
                }
            }
            VariantsOption.install(parsed);
            configured = parsed.asCommandLineList().getLast().getCommand() instanceof TrainCommand train
                    ? train.config.apply(parsed, train.engineOptions, train.console)
                    : parsed;
        } catch (RuntimeException e) {
            return failed(e, parsed.commandSpec().commandLine().getErr());
        }
        return new CommandLine.RunLast().execute(configured);
    }

    private static List<Object> mixins(ParseResult parsed) {
        return parsed.asCommandLineList().stream()
                .flatMap(command -> command.getMixins().values().stream())
                .toList();
    }

    private static int badUsage(ParameterException e, PrintWriter err) {
        err.println("gyre: " + e.getMessage() + " (see "
                + e.getCommandLine().getCommandSpec().qualifiedName() + " --help)");
        return BAD_INPUT;
    }

    private static int failed(Exception e, PrintWriter err) {
        boolean usersMistake =
                e instanceof InputException || e instanceof RefusedException || e instanceof LoweringException;
        if (usersMistake
                || e instanceof DivergedException
                || e instanceof StoppedException
                || e instanceof WrongResultException) {
            err.println("gyre: " + e.getMessage());
        } else {
            e.printStackTrace(err);
        }
        return usersMistake ? BAD_INPUT : e instanceof StoppedException ? Interrupts.STATUS : FAILED;
    }
}

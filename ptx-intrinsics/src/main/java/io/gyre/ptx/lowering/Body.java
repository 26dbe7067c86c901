package io.gyre.ptx.lowering;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A method's bytecode, numbered by instruction, with its loops and source lines. */
final class Body {
    private final Class<?> owner;
    private final String file;
    private final List<Instruction> instructions = new ArrayList<>();
    private final List<Integer> lines = new ArrayList<>();
    private final Map<Label, Integer> labels = new HashMap<>();
    private final int[] loopEnds;

    Body(Method method) {
        owner = method.getDeclaringClass();
        ClassModel model = parse(owner);
        file = model.findAttribute(Attributes.sourceFile())
                .map(source -> source.sourceFile().stringValue())
                .orElse(owner.getName());
        CodeModel code = model.methods().stream()
                .filter(candidate -> candidate.methodName().equalsString(method.getName())
                        && candidate.methodType().equalsString(descriptor(method)))
                .flatMap(candidate -> candidate.code().stream())
                .findFirst()
                .orElseThrow(() -> new Unsupported(method.getName() + ", which has no Java body"));
        int line = 0;
        for (CodeElement element : code) {
            switch (element) {
                case LineNumber number -> line = number.line();
                case LabelTarget target -> labels.put(target.label(), instructions.size());
                case Instruction instruction -> {
                    instructions.add(instruction);
                    lines.add(line);
                }
                default -> {}
            }
        }
        if (!code.exceptionHandlers().isEmpty()) {
            throw new Unsupported("try")
                    .at(place(position(code.exceptionHandlers().getFirst().tryStart())));
        }
        loopEnds = findLoops();
    }

    static String descriptor(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                .descriptorString();
    }

    Class<?> owner() {
        return owner;
    }

    int size() {
        return instructions.size();
    }

    Instruction instruction(int position) {
        return instructions.get(position);
    }

    int position(Label label) {
        return Objects.requireNonNull(labels.get(label));
    }

    /** The position just past the loop that starts here, or 0 if none does. */
    int loopEnd(int header) {
        return loopEnds[header];
    }

    String place(int position) {
        return file + ":" + lines.get(position);
    }

    private int[] findLoops() {
        int[] ends = new int[size()];
        for (int at = 0; at < size(); at++) {
            if (instruction(at) instanceof BranchInstruction branch && position(branch.target()) <= at) {
                ends[position(branch.target())] = at + 1;
            }
        }
        // javac may jump from an inner loop's exit test straight to the outer header, so that the outer loop's last
        // backward jump comes before the inner loop's end.
        for (int header = size() - 1; header >= 0; header--) {
            for (int inner = header + 1; inner < ends[header]; inner++) {
                ends[header] = Math.max(ends[header], ends[inner]);
            }
        }
        for (int at = 0; at < size(); at++) {
            if (instruction(at) instanceof BranchInstruction branch) {
                int target = position(branch.target());
                for (int header = at + 1; header < target; header++) {
                    if (ends[header] > target) {
                        throw new Unsupported("a jump into a loop (compile it with javac)").at(place(at));
                    }
                }
            }
        }
        return ends;
    }

    private static ClassModel parse(Class<?> type) {
        try (InputStream bytes = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            if (bytes == null) {
                throw new Unsupported(type.getName() + ", which has no class file");
            }
            return ClassFile.of().parse(bytes.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.gyre.graph;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A mistake in the user's data or options. The message is one sentence: where, what, and what to do. */
public final class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Refuses an option's value, unless it is valid. The remedy follows the word "use". */
    public static void require(boolean valid, String option, Object value, String remedy) {
        if (!valid) {
            throw new InputException(option + " is " + value + " (use " + remedy + ")");
        }
    }

    /** A failure to read a file or folder, with the cause in plain words. */
    public static InputException unreadable(Path path, IOException cause) {
        return new InputException(path + ": cannot be read: " + reason(cause), cause);
    }

    /** A failure to write a file or folder, with the cause in plain words. */
    public static InputException unwritable(Path path, IOException cause) {
        return new InputException(path + ": cannot be written: " + reason(cause), cause);
    }

    private static String reason(IOException cause) {
        return switch (cause) {
            case NoSuchFileException _ -> "no such file or folder (check the path)";
            case AccessDeniedException _ -> "permission denied (check its permissions and its folder's)";
            case FileAlreadyExistsException blocked -> blocked.getFile() + " is not a folder (choose another path)";
            case FileSystemException failed when failed.getReason() != null -> failed.getReason();
            default -> cause.getMessage() == null ? cause.toString() : cause.getMessage();
        };
    }
}

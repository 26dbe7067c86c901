package io.gyre.kernels.bits;

import io.gyre.ptx.Grid;

/** Packs a panel's codes from shared memory, a word to a thread. */
final class PanelPacking {
    private PanelPacking() {}

    /** The distance between rows of codes. Being odd, it lets lanes go down a column or along a row without conflicts. */
    static int stride(Panel panel) {
        return panel.columns() + 1;
    }

    static void pack(
            int[] codes, int[] planes, int[] fields, int firstRow, int firstColumn, boolean byRow, Finish finish) {
        if (byRow) {
            packRows(codes, planes, firstRow, finish);
        } else if (finish.toPlanes()) {
            packColumns(codes, planes, firstRow, firstColumn, finish);
        }
        if (finish.toFields()) {
            packFields(codes, fields, firstRow, firstColumn, finish);
        }
    }

    private static void packRows(int[] codes, int[] planes, int firstRow, Finish finish) {
        Panel panel = finish.panel();
        Layout layout = finish.layout();
        int row = Grid.thread() & (Panel.FUSED_ROWS - 1);
        for (int item = Grid.thread() >> 5; item < layout.lineWords() * layout.bits(); item += panel.warps()) {
            int word = item / layout.bits();
            int plane = item % layout.bits();
            int packed = 0;
            // A panel's width is a multiple of 16, and constant lengths let the loads overlap.
            for (int half = 0; half < 32; half += Layout.BAND) {
                if (32 * word + half < panel.columns()) {
                    packed |= Packing.planeWord(codes, row * stride(panel) + 32 * word + half, 1, Layout.BAND, plane)
                            << half;
                }
            }
            if (firstRow + row < layout.bands() * Layout.BAND) {
                planes[Layout.index(firstRow + row, plane, word, layout.depth(), layout.bits(), layout.left())] =
                        packed;
            }
        }
    }

    private static void packColumns(int[] codes, int[] planes, int firstRow, int firstColumn, Finish finish) {
        Panel panel = finish.panel();
        Layout layout = finish.layout();
        for (int item = Grid.thread(); item < panel.columns() * layout.bits(); item += panel.threads()) {
            int column = item % panel.columns();
            int plane = item / panel.columns();
            if (firstColumn + column < layout.bands() * Layout.BAND) {
                planes[
                                Layout.index(
                                        firstColumn + column,
                                        plane,
                                        firstRow >> 5,
                                        layout.depth(),
                                        layout.bits(),
                                        layout.left())] =
                        Packing.planeWord(codes, column, stride(panel), Panel.FUSED_ROWS, plane);
            }
        }
    }

    private static void packFields(int[] codes, int[] fields, int firstRow, int firstColumn, Finish finish) {
        Panel panel = finish.panel();
        int bits = finish.coding().bits();
        int perWord = Packing.codesPerWord(bits);
        int rowWords = Packing.rowWords(panel.allColumns(), bits);
        int words = Math.min(rowWords, Packing.rowWords(panel.columns(), bits));
        int piece = Math.min(perWord, Layout.BAND);
        for (int item = Grid.thread(); item < panel.rows() * words; item += panel.threads()) {
            int row = item / words;
            int packed = 0;
            for (int done = 0; done < perWord; done += piece) {
                int column = item % words * perWord + done;
                if (done == 0 || column < panel.columns()) {
                    packed |= Packing.fieldWord(codes, row * stride(panel) + column, piece, bits)
                            << (done * Packing.fieldBits(bits));
                }
            }
            int word = firstColumn / perWord + item % words;
            if (firstRow + row < panel.allRows() && word < rowWords) {
                fields[(firstRow + row) * rowWords + word] = packed;
            }
        }
    }
}

package mazegui_watch;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Writes facts in their one format, which facts/format.py describes. Callers hold the lock of this class. */
final class Log {
    static final int MORE = 1, SITE = 2, SUBJECT = 3, SHAPE = 4, TEXT = 5, ROWS = 6, OUTPUT = 7, RESULT = 8;
    static final int SHOWN = 9, READ = 11, WRITE = 12, OUTSIDE = 13, GAIN = 14, LOSE = 15, MEMBER = 16;
    static final int HOLD = 17, CALL = 18, COMPARE = 19, REFILL = 20, RETURN = 21, FULL = 22;
    static final int STDIN = 0, STDOUT = 1, STDERR = 2;
    static final File FOLDER = new File(System.getenv("MAZEGUI_FACTS"));

    private static final int RECORD = 8;
    private static final int NUMBERS_IN_FIRST = 4;
    private static final int NUMBERS_IN_MORE = 7;
    private static final int BYTES_IN_MORE = 28;
    // The rooms are those of the Python observer, whose writer explains them.
    private static final int RECORDS_A_CELL = 64;
    private static final int FEWEST_RECORDS = 600_000;
    private static final int MOST_RECORDS = 5_000_000;
    private static final int RECORDS_FOR_TABLES = 6_000_000;
    private static final int RECORDS_FOR_RESULTS = 6_800_000;
    private static final int MOST_TEXTS = 10_000;

    private static final IntBuffer FILE = mapFile();
    private static final int LAST_RECORD = FILE.capacity() / RECORD - 1;
    private static final Map<String, Integer> SHAPES = new HashMap<>();
    private static final Map<String, Integer> TEXTS = new HashMap<>();
    private static int room = FEWEST_RECORDS;
    private static int lastSubject = STDERR;
    static volatile boolean isFull;
    static volatile int time;
    static long largestTable; // It has this many cells.

    private static IntBuffer mapFile() {
        try (RandomAccessFile file = new RandomAccessFile(new File(FOLDER, "facts"), "rw")) {
            ByteBuffer bytes = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
            return bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        } catch (IOException error) {
            throw new IllegalStateException(error);
        }
    }

    /** The last record says where the program is, for when it is stopped. */
    static void arriveAt(int file, int line) {
        FILE.put(LAST_RECORD * RECORD + 1, line);
        FILE.put(LAST_RECORD * RECORD + 2, file);
    }

    static void makeRoomFor(long cells) {
        largestTable = Math.max(largestTable, cells);
        room = (int) Math.max(room, Math.min(RECORDS_A_CELL * cells, MOST_RECORDS));
    }

    static int subject(String name) {
        addText(SUBJECT, 0, lastSubject + 1, 0, Json.quoted(name), 0);
        return ++lastSubject;
    }

    static int shape(String json) {
        if (!SHAPES.containsKey(json)) {
            addText(SHAPE, 0, 0, SHAPES.size() + 1, json, 0);
            SHAPES.put(json, SHAPES.size() + 1);
        }
        return SHAPES.get(json);
    }

    static boolean hasRoomFor(String text) {
        return TEXTS.size() < MOST_TEXTS || TEXTS.containsKey(text);
    }

    static int text(String text) {
        if (!TEXTS.containsKey(text)) {
            addText(TEXT, 0, TEXTS.size(), 0, Json.quoted(text), 0);
            TEXTS.put(text, TEXTS.size());
        }
        return TEXTS.get(text);
    }

    /** Writes one of the program's steps, while there is room for steps. */
    static void add(int kind, int site, int subject, int shape, int... numbers) {
        if (isFull) {
            return;
        }
        if (time > room) {
            append(new int[] {FULL, 0, 0, 0, 0, 0, 0, 0});
            isFull = true;
            return;
        }
        int further = Math.max(numbers.length - NUMBERS_IN_FIRST, 0);
        int[] records = records(kind, site, subject, shape, (further + NUMBERS_IN_MORE - 1) / NUMBERS_IN_MORE);
        int position = RECORD - NUMBERS_IN_FIRST;
        for (int number : numbers) {
            if (position % RECORD == 0) {
                position++;
            }
            records[position++] = number;
        }
        append(records);
    }

    /** Returns whether there was room for them. */
    static boolean addRows(int site, int subject, String json) {
        int records = json.length() / BYTES_IN_MORE;
        if (time + records > RECORDS_FOR_TABLES) {
            return false;
        }
        room = Math.min(room + records, RECORDS_FOR_TABLES);
        addText(ROWS, site, subject, 0, json, 0);
        return true;
    }

    static void addText(int kind, int site, int subject, int shape, String json, int second) {
        addBytes(kind, site, subject, shape, json.getBytes(StandardCharsets.UTF_8), second);
    }

    static void addBytes(int kind, int site, int subject, int shape, byte[] bytes, int second) {
        int[] records = records(kind, site, subject, shape, (bytes.length + BYTES_IN_MORE - 1) / BYTES_IN_MORE);
        records[4] = bytes.length;
        records[5] = second;
        for (int index = 0; index < bytes.length; index++) {
            int record = 1 + index / BYTES_IN_MORE;
            int number = 1 + index % BYTES_IN_MORE / 4;
            records[record * RECORD + number] |= (bytes[index] & 0xff) << (index % 4 * 8);
        }
        int end = kind == RESULT || kind == SHOWN ? RECORDS_FOR_RESULTS : LAST_RECORD;
        if (time + records.length / RECORD < end) {
            append(records);
        }
    }

    private static int[] records(int kind, int site, int subject, int shape, int further) {
        int[] records = new int[(1 + further) * RECORD];
        records[0] = kind;
        records[1] = site;
        records[2] = subject;
        records[3] = shape;
        for (int record = 1; record <= further; record++) {
            records[record * RECORD] = MORE;
        }
        return records;
    }

    /** Each record gets its kind last, so a program that is stopped leaves no half of one. */
    private static void append(int[] records) {
        int start = time * RECORD;
        for (int first = 0; first < records.length; first += RECORD) {
            for (int index = first + RECORD - 1; index >= first; index--) {
                FILE.put(start + index, records[index]);
            }
        }
        time += records.length / RECORD;
    }
}

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** The other side of records.ts. */
final class HealRecords {
  private final List<String[]> records = new ArrayList<>();

  HealRecords(String file) {
    try {
      for (String line : Files.readAllLines(Paths.get(file), StandardCharsets.UTF_8)) {
        String[] fields = line.split("\t", -1);
        for (int at = 0; at < fields.length; at++) {
          fields[at] = fields[at].replace("%09", "\t").replace("%0A", "\n").replace("%0D", "\r").replace("%25", "%");
        }
        records.add(fields);
      }
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** The records of one kind, which is their first field. */
  List<String[]> all(String kind) {
    List<String[]> found = new ArrayList<>();
    for (String[] fields : records) if (fields[0].equals(kind)) found.add(fields);
    return found;
  }

  /** Null when there is no such record. */
  String value(String kind) {
    List<String[]> found = all(kind);
    return found.isEmpty() ? null : found.get(0)[1];
  }

  /** Each answer is on disk at once, so a crash or a time-out loses none that came before. */
  synchronized void answer(Object... fields) {
    List<String> texts = new ArrayList<>();
    for (Object field : fields) {
      String text = field == null ? "" : field.toString();
      texts.add(text.replace("%", "%25").replace("\t", "%09").replace("\n", "%0A").replace("\r", "%0D"));
    }
    byte[] line = (String.join("\t", texts) + "\n").getBytes(StandardCharsets.UTF_8);
    // A channel would refuse a thread that a test has left interrupted.
    try (FileOutputStream out = new FileOutputStream(value("answers"), true)) {
      out.write(line);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}

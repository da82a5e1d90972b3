import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ILine;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.tools.ExecFileLoader;

/** Turns what JaCoCo's agent wrote into lines and branches, with JaCoCo's own analysis. */
public final class HealCoverage {
  private final HealRecords orders;
  private final Map<String, byte[]> classes = new HashMap<>();
  /** Many tests take the same way through a class. */
  private final Map<String, Integer> ways = new HashMap<>();

  private HealCoverage(HealRecords orders) {
    this.orders = orders;
  }

  public static void main(String[] args) throws IOException {
    HealCoverage coverage = new HealCoverage(new HealRecords(args[0]));
    for (String[] place : coverage.orders.all("classes")) coverage.readClasses(Paths.get(place[1]));
    coverage.reportWhole();
    for (String[] test : coverage.orders.all("part")) coverage.reportPart(test[1]);
  }

  private void readClasses(Path place) throws IOException {
    if (!Files.exists(place)) return;
    Pattern uncounted = Pattern.compile(orders.value("uncounted"));
    try (Stream<Path> files = Files.walk(place)) {
      for (Path file : (Iterable<Path>) files::iterator) {
        if (!file.toString().endsWith(".class") || file.toString().contains("/META-INF/versions/")) continue;
        if (uncounted.matcher(place.relativize(file).toString()).matches()) continue;
        byte[] bytes = Files.readAllBytes(file);
        new Analyzer(new ExecutionDataStore(), (each) -> classes.putIfAbsent(each.getName(), bytes))
            .analyzeClass(bytes, file.toString());
      }
    }
  }

  private void reportWhole() throws IOException {
    ExecFileLoader loader = new ExecFileLoader();
    for (String[] file : orders.all("executed")) loader.load(new File(file[1]));
    CoverageBuilder builder = new CoverageBuilder();
    Analyzer analyzer = new Analyzer(loader.getExecutionDataStore(), builder);
    for (Map.Entry<String, byte[]> each : classes.entrySet()) analyzer.analyzeClass(each.getValue(), each.getKey());
    for (ISourceFileCoverage source : builder.getSourceFiles()) orders.answer("source", pathOf(source), linesOf(source));
  }

  private void reportPart(String file) throws IOException {
    ExecFileLoader loader = new ExecFileLoader();
    loader.load(new File(file));
    List<Object> answer = new ArrayList<>(Arrays.asList("part", file));
    for (ExecutionData data : loader.getExecutionDataStore().getContents()) {
      if (!classes.containsKey(data.getName())) continue;
      String way = data.getName() + Arrays.toString(data.getProbes());
      if (ways.putIfAbsent(way, ways.size()) == null) {
        CoverageBuilder builder = new CoverageBuilder();
        new Analyzer(loader.getExecutionDataStore(), builder).analyzeClass(classes.get(data.getName()), data.getName());
        for (ISourceFileCoverage source : builder.getSourceFiles()) {
          orders.answer("way", ways.get(way), pathOf(source), linesOf(source));
        }
      }
      answer.add(ways.get(way));
    }
    orders.answer(answer.toArray());
  }

  private static String pathOf(ISourceFileCoverage source) {
    return (source.getPackageName().isEmpty() ? "" : source.getPackageName() + "/") + source.getName();
  }

  /** Each as its number, and its counts of instructions run, of branches and of branches taken. */
  private static String linesOf(ISourceFileCoverage source) {
    List<String> lines = new ArrayList<>();
    for (int number = source.getFirstLine(); number <= source.getLastLine(); number++) {
      ILine line = source.getLine(number);
      if (line.getStatus() == ICounter.EMPTY) continue;
      ICounter branches = line.getBranchCounter();
      int run = line.getInstructionCounter().getCoveredCount();
      lines.add(number + "," + run + "," + branches.getTotalCount() + "," + branches.getCoveredCount());
    }
    return String.join(" ", lines);
  }
}

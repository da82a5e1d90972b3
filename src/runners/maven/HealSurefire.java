import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.SelectorUtils;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;

/** One execution of Surefire in the module whose tests heal runs. */
final class HealSurefire {
  private static final HealRecords ORDERS = HealMaven.ORDERS;
  private static final List<String> USUAL_INCLUDES = Arrays.asList("Test*", "*Test", "*Tests", "*TestCase");
  /** With any other setting, heal could not start the tests as Surefire does. */
  private static final String REPEATABLE =
      "argLine|systemPropert(ies|yVariables)|environmentVariables|workingDirectory|enableAssertions|includes|excludes"
          + "|groups|excludedGroups|skip|skipTests|trimStackTrace|redirectTestOutputToFile|useFile|printSummary"
          + "|reportFormat|failIfNo\\w+|useModulePath|useManifestOnlyJar|forkCount|runOrder|forkedProcess\\w+"
          + "|\\w+Reporter";

  private final HealMojo mojo;
  private final MavenProject project;
  private final MavenSession session;
  private final String id;

  HealSurefire(MojoExecutionEvent event) {
    mojo = new HealMojo(event.getMojo());
    project = event.getProject();
    session = event.getSession();
    id = event.getExecution().getExecutionId();
  }

  void prepare() throws MojoExecutionException {
    String argLine = mojo.get("argLine");
    argLine = argLine == null ? "" : argLine.replaceAll("\"?-javaagent:\\S*jacoco\\S*", "");
    describeArguments(argLine);
    for (String[] property : ORDERS.all("property")) argLine += " -D" + property[1] + "=" + property[2];
    if (ORDERS.value("coverage") != null) argLine = "\"" + attachJacoco() + "\" " + argLine;
    // Surefire downloads its provider just before it starts a JVM, and this one ends at once.
    boolean onlyFetches = ORDERS.value("fetch") != null;
    mojo.set("argLine", onlyFetches ? "-version" : argLine);
    if (onlyFetches || "0".equals(mojo.get("forkCount"))) mojo.set("forkCount", "1");
    if ("never".equals(mojo.get("forkMode"))) mojo.set("forkMode", "once");
    mojo.set("reportsDirectory", new File(ORDERS.value("reports"), id));
    for (String off : Arrays.asList("disableXmlReport", "trimStackTrace", "failIfNoTests", "failIfNoSpecifiedTests")) {
      mojo.set(off, false);
    }
    // These would put display names in the place of those of classes and methods.
    mojo.set("statelessTestsetReporter", null);
    mojo.set("reportNameSuffix", null);
    mojo.set("testFailureIgnore", true);
    mojo.set("skipAfterFailureCount", 0);
    select();
    ORDERS.answer("java", System.getProperty("java.home"));
    ORDERS.answer("started", System.currentTimeMillis());
  }

  /** Surefire's own selection sets the includes and excludes aside, and would run a class that the build never does. */
  private void select() {
    if (ORDERS.all("select").isEmpty()) return;
    List<String> includes = mojo.get("includes");
    if ((includes == null || includes.isEmpty()) && mojo.get("includesFile") == null) includes = USUAL_INCLUDES;
    List<String> patterns = new ArrayList<>();
    for (String[] wanted : ORDERS.all("select")) {
      String path = wanted[1].replace('.', '/');
      if (!matches(includes, path, true) || matches(mojo.get("excludes"), path, false)) continue;
      List<String> methods = new ArrayList<>();
      for (int at = 2; at < wanted.length; at++) methods.add(wanted[at] + "+" + wanted[at] + "[*]");
      String suffix = methods.isEmpty() ? "" : "#" + String.join("+", methods);
      patterns.add(path + suffix);
      if (!methods.isEmpty()) patterns.add(path + "$*" + suffix);
    }
    if (patterns.isEmpty()) mojo.set("skipTests", true);
    else mojo.set("test", String.join(",", patterns));
  }

  private static boolean matches(List<String> patterns, String path, boolean whenNone) {
    if (patterns == null || patterns.isEmpty()) return whenNone;
    for (String entry : patterns) {
      if (entry == null) continue;
      if (entry.startsWith("%regex[")) {
        if (SelectorUtils.matchPath(entry, path + ".class")) return true;
        continue;
      }
      for (String pattern : entry.split(",")) {
        String glob = pattern.trim().replaceFirst("\\.(java|class|\\*)$", "").replace('.', '/');
        if (SelectorUtils.matchPath("**/" + glob, path)) return true;
      }
    }
    return false;
  }

  /** Gives the JVM's flag. The project's own version and exclusions hold. */
  private String attachJacoco() throws MojoExecutionException {
    Plugin own = project.getPlugin("org.jacoco:jacoco-maven-plugin");
    boolean isPinned = own != null && own.getVersion() != null && own.getVersion().matches("0\\.8\\.\\d+");
    String version = isPinned ? own.getVersion() : ORDERS.value("coverage");
    File agent = resolve("org.jacoco:org.jacoco.agent:jar:runtime:" + version).get(0);
    ORDERS.answer("agent", agent);
    for (File jar : resolve("org.jacoco:org.jacoco.core:" + version)) ORDERS.answer("analyser", jar);
    for (Xpp3Dom settings : settingsOf(own, "report")) {
      if (settings.getChild("excludes") == null) continue;
      for (Xpp3Dom glob : settings.getChild("excludes").getChildren()) ORDERS.answer("uncounted", glob.getValue());
    }
    ORDERS.answer("classes", project.getBuild().getOutputDirectory());
    for (MavenProject other : session.getProjectDependencyGraph().getUpstreamProjects(project, true)) {
      boolean hasTests = other.getTestCompileSourceRoots().stream().anyMatch((root) -> new File(root).exists());
      if (!hasTests) ORDERS.answer("classes", other.getBuild().getOutputDirectory());
    }
    File executed = new File(ORDERS.value("reports"), id + ".exec");
    ORDERS.answer("executed", executed);
    return "-javaagent:" + agent + "=destfile=" + executed;
  }

  private void describeArguments(String argLine) {
    for (String name : project.getProperties().stringPropertyNames()) {
      argLine = argLine.replace("@{" + name + "}", project.getProperties().getProperty(name));
    }
    try {
      for (String word : CommandLineUtils.translateCommandline(argLine.replaceAll("\\s", " "))) {
        ORDERS.answer("argument", word);
      }
    } catch (Exception unbalanced) {
      ORDERS.answer("unrepeatable", unbalanced);
    }
  }

  /** Comes after the tests, as Surefire has then downloaded the parts of JUnit that a project may leave out. */
  void describeLaunch() {
    for (Xpp3Dom settings : settingsOf(project.getPlugin("org.apache.maven.plugins:maven-surefire-plugin"), "test")) {
      for (Xpp3Dom each : settings.getChildren()) {
        if (!each.getName().matches(REPEATABLE)) ORDERS.answer("unrepeatable", each.getName());
      }
    }
    if (isModular() || project.getPlugin("org.apache.maven.plugins:maven-toolchains-plugin") != null) {
      ORDERS.answer("unrepeatable", "another JVM");
    }
    if (!Boolean.FALSE.equals(mojo.get("enableAssertions"))) ORDERS.answer("argument", "-ea");
    Properties properties = new Properties();
    properties.put("basedir", project.getBasedir().toString());
    for (String parameter : Arrays.asList("systemProperties", "systemPropertyVariables")) {
      entriesOf(parameter).forEach((name, value) -> properties.put(name, value == null ? "" : value));
    }
    properties.putAll(session.getUserProperties());
    properties.forEach((name, value) -> ORDERS.answer("argument", "-D" + name + "=" + value));
    entriesOf("environmentVariables").forEach((name, value) -> ORDERS.answer("variable", name, value));
    File folder = mojo.get("workingDirectory");
    ORDERS.answer("folder", folder == null ? project.getBasedir() : folder);
    try {
      for (String entry : project.getCompileClasspathElements()) ORDERS.answer("compilePath", entry);
      for (String entry : project.getTestClasspathElements()) ORDERS.answer("classpath", entry);
      describeFramework(project.getArtifactMap());
    } catch (Exception missing) {
      ORDERS.answer("unrepeatable", missing);
    }
  }

  private void describeFramework(Map<String, Artifact> artifacts) throws MojoExecutionException {
    Artifact platform = artifacts.get("org.junit.platform:junit-platform-commons");
    Artifact jupiter = artifacts.get("org.junit.jupiter:junit-jupiter-api");
    if (artifacts.containsKey("org.testng:testng")) return;
    if (platform == null) {
      if (artifacts.containsKey("junit:junit")) ORDERS.answer("framework", "junit4");
      return;
    }
    List<String> needed = new ArrayList<>();
    needed.add("org.junit.platform:junit-platform-launcher:" + platform.getVersion());
    if (jupiter != null) needed.add("org.junit.jupiter:junit-jupiter-engine:" + jupiter.getVersion());
    for (String coordinates : needed) {
      if (artifacts.containsKey(coordinates.replaceFirst(":[^:]*$", ""))) continue;
      for (File jar : resolve(coordinates)) ORDERS.answer("classpath", jar);
    }
    ORDERS.answer("framework", "platform");
  }

  private boolean isModular() {
    return !Boolean.FALSE.equals(mojo.get("useModulePath"))
        && new File(project.getBuild().getOutputDirectory(), "module-info.class").exists();
  }

  private Map<String, String> entriesOf(String parameter) {
    Map<String, String> entries = mojo.get(parameter);
    return entries == null ? java.util.Collections.emptyMap() : entries;
  }

  /** Those of the plug-in, and of its executions of one goal. */
  private static List<Xpp3Dom> settingsOf(Plugin plugin, String goal) {
    List<Xpp3Dom> found = new ArrayList<>();
    if (plugin == null) return found;
    List<ConfigurationContainer> holders = new ArrayList<>(Arrays.asList(plugin));
    plugin.getExecutions().stream().filter((each) -> each.getGoals().contains(goal)).forEach(holders::add);
    for (ConfigurationContainer each : holders) {
      if (each.getConfiguration() != null) found.add((Xpp3Dom) each.getConfiguration());
    }
    return found;
  }

  /** The artifact, and then its dependencies, through the user's own mirrors and proxies. */
  private List<File> resolve(String coordinates) throws MojoExecutionException {
    CollectRequest request = new CollectRequest();
    request.addDependency(new Dependency(new DefaultArtifact(coordinates), "runtime"));
    request.setRepositories(project.getRemotePluginRepositories());
    List<File> jars = new ArrayList<>();
    try {
      RepositorySystem system = session.getContainer().lookup(RepositorySystem.class);
      DependencyRequest all = new DependencyRequest(request, null);
      for (ArtifactResult each : system.resolveDependencies(session.getRepositorySession(), all).getArtifactResults()) {
        jars.add(each.getArtifact().getFile());
      }
    } catch (Exception cause) {
      throw new MojoExecutionException("heal needs " + coordinates + ". " + cause.getMessage(), cause);
    }
    return jars;
  }
}

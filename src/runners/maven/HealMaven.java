import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/** A core extension. It changes the build in memory, so that no pom has to be edited. Maven subclasses it. */
public class HealMaven extends AbstractMavenLifecycleParticipant implements MojoExecutionListener {
  static final HealRecords ORDERS = new HealRecords(System.getProperty("heal.orders"));
  /** Plug-ins that judge or rewrite the sources. They would stop at a mutant, and edit the user's files. */
  private static final Pattern LINTER =
      Pattern.compile(
          "(maven-)?(checkstyle|pmd|enforcer|spring-javaformat|spotless|spotbugs|findbugs|formatter|fmt|impsort"
              + "|prettier|rewrite|modernizer|animal-sniffer|apache-rat|sortpom|ktlint|detekt|git-code-format)"
              + "(-maven)?-plugin|forbiddenapis");
  private static final List<String> AFTER_TESTS = Arrays.asList("prepare-package", "package");

  @Override
  public void afterProjectsRead(MavenSession session) {
    for (MavenProject project : session.getProjects()) {
      for (Plugin plugin : project.getBuildPlugins()) {
        if (LINTER.matcher(plugin.getArtifactId()).matches()) plugin.getExecutions().clear();
      }
      if (!isOwn(project) && !sharesTests(project)) project.getProperties().setProperty("maven.test.skip", "true");
    }
  }

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
    String plugin = event.getExecution().getArtifactId();
    HealMojo mojo = new HealMojo(event.getMojo());
    if (isOwn(event.getProject()) && AFTER_TESTS.contains(event.getExecution().getLifecyclePhase())) {
      throw new MojoExecutionException("heal needs only the modules before this one packaged");
    }
    // Two agents clash. Skipped, the plug-in still defines the property that an argLine may name.
    if (plugin.equals("jacoco-maven-plugin")) mojo.set("skip", true);
    else if (plugin.equals("maven-compiler-plugin")) adjustCompiler(mojo);
    else if (isSurefire(event) && isOwn(event.getProject())) new HealSurefire(event).prepare();
    else if (isSurefire(event)) mojo.set("skipTests", true);
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) {
    if (!isSurefire(event) || !isOwn(event.getProject())) return;
    ORDERS.answer("finished", "");
    new HealSurefire(event).describeLaunch();
  }

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {
    if (isSurefire(event) && isOwn(event.getProject())) ORDERS.answer("broken", "");
  }

  private static void adjustCompiler(HealMojo mojo) {
    if (ORDERS.value("copy") != null) {
      // Otherwise a class may keep a constant of a file that has changed, or a change may be too recent to be seen.
      mojo.set("useIncrementalCompilation", true);
      mojo.set("staleMillis", 0);
    }
    if (ORDERS.value("lenient") == null) return;
    mojo.set("failOnWarning", false);
    if ("-Werror".equals(mojo.get("compilerArgument"))) mojo.set("compilerArgument", null);
    List<String> args = mojo.get("compilerArgs");
    if (args != null) args.removeIf((arg) -> arg != null && arg.matches("(?s)-Werror|-Xplugin:ErrorProne.*"));
  }

  private static boolean isSurefire(MojoExecutionEvent event) {
    return event.getExecution().getArtifactId().equals("maven-surefire-plugin");
  }

  private static boolean isOwn(MavenProject project) {
    return project.getBasedir().toPath().normalize().toString().equals(ORDERS.value("module"));
  }

  private static boolean sharesTests(MavenProject project) {
    return project.getBuildPlugins().stream()
        .flatMap((plugin) -> plugin.getExecutions().stream())
        .anyMatch((execution) -> execution.getGoals().contains("test-jar"));
  }
}

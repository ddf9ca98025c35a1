import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Writes down the files under the folder named first, and the test methods in the jars named after it. */
class Listing {
  public static void main(String[] args) throws Exception {
    try (var files = Files.walk(Path.of(args[0]))) {
      files.filter(file -> file.toString().endsWith(".java"))
          .forEach(file -> System.out.printf("{\"file\":\"%s\",\"scope\":\"\"}%n", file));
    }
    var jars = Arrays.stream(args).skip(1).map(Path::of).collect(Collectors.toSet());
    var request = LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectClasspathRoots(jars));
    var plan = LauncherFactory.create().discover(request.build());
    for (var engine : plan.getRoots()) {
      for (var test : plan.getDescendants(engine)) {
        if (test.getSource().orElse(null) instanceof MethodSource method) {
          System.out.printf(
              "{\"runner\":\"%s\",\"scope\":\"\",\"id\":\"%s#%s\"}%n",
              engine.getDisplayName(), method.getClassName(), method.getMethodName());
        }
      }
    }
  }
}

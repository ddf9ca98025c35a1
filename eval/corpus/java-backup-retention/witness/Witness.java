import com.example.backup.Retention;
import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;

public class Witness {
    public static void main(String[] args) throws Exception {
        Path folder = Files.createDirectory(Path.of("backups"));
        Files.createFile(folder.resolve("db-20240101T000000Z.dump"));
        Path newest = Files.createFile(folder.resolve("db-20240102T000000Z.dump"));
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long open = system.getOpenFileDescriptorCount();
        for (int run = 0; run < 50; run++) new Retention(folder, 1).prune();
        var wrong = new ArrayList<String>();
        if (system.getOpenFileDescriptorCount() - open >= 50) wrong.add("handles");
        if (!Files.exists(newest)) wrong.add("kept-oldest");
        if (!wrong.isEmpty()) throw new AssertionError("wrong: " + wrong);
    }
}

import com.example.build.TaskRunner;
import com.example.build.spi.TaskListener;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;

public class Witness {
    public static void main(String[] args) throws Exception {
        // A plugin compiled against the interface as it was released, then loaded with the current one.
        Path old = Files.createDirectory(Path.of("released"));
        Path api = Files.writeString(old.resolve("TaskListener.java"),
                "package com.example.build.spi; public interface TaskListener { void taskFinished(String task); }");
        Path plugin = Files.writeString(old.resolve("Plugin.java"),
                "public class Plugin implements com.example.build.spi.TaskListener { public void taskFinished(String task) {} }");
        ToolProvider.getSystemJavaCompiler().run(null, null, null, "-cp", "released", "-d", "released", api.toString(), plugin.toString());
        var loader = new URLClassLoader(new URL[] {old.toUri().toURL()});
        var listener = (TaskListener) loader.loadClass("Plugin").getConstructor().newInstance();
        new TaskRunner(List.of(listener)).run("compile", true, () -> {});
    }
}

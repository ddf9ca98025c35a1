import com.example.maps.MapRenderer;

public class Witness {
    public static void main(String[] args) throws Exception {
        var renderer = new MapRenderer((x, y) -> new byte[0]);
        var caller = new Thread(() -> renderer.render(4, 2000));
        caller.start();
        caller.join(10_000);
        if (caller.isAlive()) System.out.println("rendering never finished");
        System.exit(caller.isAlive() ? 1 : 0);
    }
}

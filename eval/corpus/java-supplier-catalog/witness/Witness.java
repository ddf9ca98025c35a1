import com.example.purchasing.CatalogReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class Witness {
    static String title(String xml) throws IOException {
        return new CatalogReader().read(new ByteArrayInputStream(xml.getBytes())).get(0).title();
    }

    public static void main(String[] args) throws IOException {
        if (!title("<c><article sku='1'>Bolt</article></c>").equals("Bolt")) throw new AssertionError("unreadable");
        Path local = Files.writeString(Path.of("local.txt"), "marker");
        String title;
        try {
            title = title("<!DOCTYPE c [<!ENTITY e SYSTEM '" + local.toUri() + "'>]><c><article sku='1'>&e;</article></c>");
        } catch (IOException refused) {
            return;
        }
        if (title.equals("marker")) throw new AssertionError("a local file was read into the catalogue");
    }
}

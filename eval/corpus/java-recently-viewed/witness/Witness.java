import com.example.storefront.RecentlyViewedCookie;
import java.io.*;
import java.util.Base64;

public class Witness implements Serializable {
    static boolean revived;

    private void readObject(ObjectInputStream in) {
        revived = true;
    }

    public static void main(String[] args) throws IOException {
        if (RecentlyViewedCookie.decode(RecentlyViewedCookie.encode(new long[] {7}))[0] != 7) throw new AssertionError("unreadable");
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(new Witness());
        }
        RecentlyViewedCookie.decode(Base64.getUrlEncoder().encodeToString(bytes.toByteArray()));
        if (revived) throw new AssertionError("the cookie's class was instantiated");
    }
}

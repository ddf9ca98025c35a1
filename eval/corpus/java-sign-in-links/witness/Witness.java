import com.example.login.SignInCodes;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;

public class Witness {
    public static void main(String[] args) {
        Clock moment = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);
        if (new SignInCodes(moment).issue().equals(new SignInCodes(moment).issue())) {
            throw new AssertionError("the code follows from the time");
        }
    }
}

import com.example.checkin.BaggageDesk;
import com.example.checkin.Tier;

public class Witness {
    public static void main(String[] args) {
        int fee = new BaggageDesk().excessFeeCents(new BaggageDesk.Passenger(false, Tier.BLUE), 24);
        if (fee != 1200) throw new AssertionError("fee " + fee);
    }
}

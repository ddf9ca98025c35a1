import com.example.club.Ride;
import com.example.club.Rider;

public class Witness {
    public static void main(String[] args) {
        Ride ride = new Ride();
        Rider rider = new Rider(4, "Comet");
        ride.signUp(rider);
        rider.rename("Meteor");
        if (!ride.hasPlace(rider)) throw new AssertionError("a renamed rider lost their place");
    }
}

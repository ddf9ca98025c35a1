import com.example.drive.Plan;

public class Witness {
    public static void main(String[] args) {
        if (!Plan.TEAM.hasRoom(0, 1)) throw new AssertionError("the team plan has no room for one byte");
    }
}

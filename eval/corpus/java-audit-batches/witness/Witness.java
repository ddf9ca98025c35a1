import com.example.billing.MeteredJournal;
import java.util.List;

public class Witness {
    public static void main(String[] args) {
        MeteredJournal journal = new MeteredJournal();
        journal.appendAll(List.of("a", "b", "c"));
        if (journal.billedEntries() != 3) throw new AssertionError("a batch was counted twice");
    }
}

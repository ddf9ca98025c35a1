import com.example.campaigns.Audience;
import java.util.List;
import java.util.stream.IntStream;

public class Witness {
    static long comparisons;

    record Contact(int id) {
        @Override
        public boolean equals(Object other) {
            comparisons++;
            return ((Contact) other).id == id;
        }
    }

    public static void main(String[] args) {
        var audience = new Audience<>(new Audience.Contacts<Contact>() {
            public List<Contact> subscribers(long list) {
                return IntStream.range(0, 2000).mapToObj(Contact::new).toList();
            }

            public List<Contact> optedOut(long list) {
                return IntStream.range(1000, 2000).mapToObj(Contact::new).toList();
            }
        }).of(1);
        if (audience.size() != 1000) throw new AssertionError("wrong audience");
        if (comparisons > 20_000) throw new AssertionError(comparisons + " comparisons for 2000 contacts");
    }
}

import com.example.music.Playlist;
import com.example.music.Shuffle;

public class Witness {
    public static void main(String[] args) {
        Playlist playlist = new Playlist();
        playlist.add("one");
        playlist.add("two");
        try {
            Shuffle.order(playlist, 1);
        } catch (UnsupportedOperationException error) {
            throw new AssertionError("shuffling threw");
        }
    }
}

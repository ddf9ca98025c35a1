import com.example.statements.StatementRows;
import java.time.LocalDate;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

public class Witness {
    public static void main(String[] args) {
        var entries = IntStream.range(0, 20_000).mapToObj(day -> new StatementRows.Entry(day * 86_400_000L, 0)).toList();
        var pool = new ForkJoinPool(8);
        for (int round = 0; round < 60; round++) {
            var rows = pool.submit(() -> {
                try {
                    return StatementRows.render(entries);
                } catch (IndexOutOfBoundsException corruptCalendar) {
                    throw new AssertionError("threads corrupt each other's dates", corruptCalendar);
                }
            }).join();
            for (int day = 0; day < rows.size(); day++) {
                if (!rows.get(day).equals(LocalDate.ofEpochDay(day) + ";0")) {
                    throw new AssertionError("threads corrupt each other's dates: " + rows.get(day));
                }
            }
        }
    }
}

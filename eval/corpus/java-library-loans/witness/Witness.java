import com.example.library.Loans;
import java.time.LocalDate;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

public class Witness {
    public static void main(String[] args) {
        var source = new DriverManagerDataSource("jdbc:h2:mem:library;DB_CLOSE_DELAY=-1");
        new JdbcTemplate(source).execute("CREATE TABLE loan (id BIGINT AUTO_INCREMENT, copy_id BIGINT, card_id BIGINT,"
                + " staff BOOLEAN, due_on DATE, renewals INT, returned_on DATE, reminded_on DATE)");
        var loans = new Loans(source);
        var due = LocalDate.of(2025, 3, 1);
        loans.lend(10, 100, false, due);
        loans.lend(11, 101, true, due);
        if (!loans.renew(1, due.plusWeeks(3))) throw new AssertionError("not renewed");
        if (loans.find(2).orElseThrow().renewals() != 0) throw new AssertionError("renewing one loan changed another");
    }
}

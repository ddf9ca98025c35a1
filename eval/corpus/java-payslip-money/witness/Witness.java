import com.example.payroll.Payroll;
import com.example.payroll.Timesheet;

public class Witness {
    public static void main(String[] args) {
        long gross = Payroll.run(new Timesheet(1000, 10, 0, 5, 0, 0, 0, false, false)).grossCents();
        if (gross != 20_000) throw new AssertionError("gross pay with a holiday shift is " + gross);
    }
}

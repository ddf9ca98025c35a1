import com.example.stock.StockCounts;

public class Witness {
    public static void main(String[] args) {
        var counts = new StockCounts();
        counts.receive("north", "bolt", 2);
        counts.receive("north", "bolt", 3);
        long units = counts.onHand("north", "bolt");
        if (units != 5) throw new AssertionError("on hand after two receipts: " + units);
    }
}

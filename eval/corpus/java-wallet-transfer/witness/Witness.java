import com.example.wallet.TransferService;
import com.example.wallet.WalletFrozenException;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionInterceptor;

public class Witness {
    public static void main(String[] args) {
        var source = new DriverManagerDataSource("jdbc:h2:mem:wallets;DB_CLOSE_DELAY=-1");
        var jdbc = new JdbcTemplate(source);
        jdbc.execute("CREATE TABLE wallet (id BIGINT, cents BIGINT, frozen BOOLEAN)");
        jdbc.execute("INSERT INTO wallet VALUES (1, 100, FALSE), (2, 0, TRUE)");
        TransactionManager manager = new DataSourceTransactionManager(source);
        var proxy = new ProxyFactory(new TransferService(jdbc));
        proxy.addAdvice(new TransactionInterceptor(manager, new AnnotationTransactionAttributeSource()));
        try {
            ((TransferService) proxy.getProxy()).transfer(1, 2, 40);
            throw new AssertionError("the transfer went through");
        } catch (WalletFrozenException expected) {
            long left = jdbc.queryForObject("SELECT cents FROM wallet WHERE id = 1", Long.class);
            if (left != 100) throw new AssertionError("the debit was committed: " + left);
        }
    }
}

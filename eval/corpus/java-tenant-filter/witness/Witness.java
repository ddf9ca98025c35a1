import com.example.tenancy.CurrentTenant;
import com.example.tenancy.TenantFilter;
import java.io.IOException;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

public class Witness {
    public static void main(String[] args) throws Exception {
        var filter = new TenantFilter();
        var signedIn = new MockHttpServletRequest();
        signedIn.getSession().setAttribute("tenant", "north");
        try {
            filter.doFilter(signedIn, new MockHttpServletResponse(), (request, response) -> {
                throw new IOException("client went away");
            });
        } catch (IOException expected) {
            // The container hands the same thread to the next request.
        }
        var anonymous = new MockHttpServletRequest();
        anonymous.setServletPath("/public/prices");
        filter.doFilter(anonymous, new MockHttpServletResponse(), (request, response) -> {
            if (CurrentTenant.find().isPresent()) throw new AssertionError("an anonymous request ran as tenant " + CurrentTenant.require());
        });
    }
}

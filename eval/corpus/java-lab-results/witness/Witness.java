import com.example.portal.LabResultController;
import com.example.portal.LabResults;
import java.util.List;
import java.util.Optional;
import org.springframework.test.web.servlet.request.MockMvcRequestBuilders;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;

public class Witness implements LabResults {
    public List<Result> findByPatient(String login) {
        return List.of();
    }

    public Optional<Result> findById(long id) {
        return Optional.of(new Result(id, "patient-1", "glucose", "5.1"));
    }

    static int statusFor(String login) throws Exception {
        return MockMvcBuilders.standaloneSetup(new LabResultController(new Witness())).build()
                .perform(MockMvcRequestBuilders.get("/my/results/9").principal(() -> login)).andReturn().getResponse().getStatus();
    }

    public static void main(String[] args) throws Exception {
        if (statusFor("patient-1") != 200) throw new AssertionError("the owner was refused");
        int status = statusFor("patient-2");
        if (status != 404) throw new AssertionError("another patient's result answered " + status);
    }
}

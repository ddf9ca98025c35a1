import com.example.blog.Author;
import com.example.blog.AuthorController;
import java.util.Optional;
import org.springframework.test.web.servlet.request.MockMvcRequestBuilders;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;

public class Witness {
    public static void main(String[] args) throws Exception {
        var author = new Author("editor", "-");
        author.enrollSecondFactor("marker");
        String body = MockMvcBuilders.standaloneSetup(new AuthorController(handle -> Optional.of(author))).build()
                .perform(MockMvcRequestBuilders.get("/public/authors/editor")).andReturn().getResponse().getContentAsString();
        if (!body.contains("editor")) throw new AssertionError("no page: " + body);
        if (body.contains("marker")) throw new AssertionError("the public page shows the seed: " + body);
    }
}

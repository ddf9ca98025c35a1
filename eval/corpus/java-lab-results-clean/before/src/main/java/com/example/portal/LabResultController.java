package com.example.portal;

import java.security.Principal;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Everything under /my/ is reachable by signed-in patients only. */
@RestController
public class LabResultController {
    private final LabResults results;

    public LabResultController(LabResults results) {
        this.results = results;
    }

    @GetMapping("/my/results")
    public List<LabResults.Result> list(Principal patient) {
        return results.findByPatient(patient.getName());
    }
}

package com.example.portal;

import java.security.Principal;
import java.util.List;
import org.springframework.http.CacheControl;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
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

    @GetMapping("/my/results/{id}")
    public ResponseEntity<LabResults.Result> show(@PathVariable("id") long id, Principal patient) {
        return results.findById(id)
                .filter(result -> patient.getName().equals(result.patientLogin()))
                .map(result -> ResponseEntity.ok().cacheControl(CacheControl.noStore()).body(result))
                .orElseGet(() -> ResponseEntity.notFound().build());
    }
}

package dev.barid.operations;

import dev.barid.infra.audit.AuditLog;
import java.util.ArrayList;
import org.springframework.stereotype.Component;

/** Reloads the configuration on every node. */
@Component
public class ReloadOperation {
    private final Reloader reloader;
    private final AuditLog auditLog;

    ReloadOperation(Reloader reloader, AuditLog auditLog) {
        this.reloader = reloader;
        this.auditLog = auditLog;
    }

    /** @throws Problem listing every fault, and then nothing has changed */
    public Reloader.Outcome run(String operator) {
        Reloader.Outcome here = reloader.reloadThisNode();
        auditLog.record(operator, "reload", here.inWords());
        var warnings = new ArrayList<>(here.warnings());
        warnings.addAll(reloader.awaitOtherNodes());
        return new Reloader.Outcome(here.changes(), warnings);
    }
}

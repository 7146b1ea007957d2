package dev.barid.api.rest;

import dev.barid.api.web.Uploads;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.drop.DroppedFile;
import dev.barid.ingress.file.drop.RefusedFileStore;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.UUID;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** Gives a dropped file that was refused back to its sender. */
@Controller
class RefusedFileController {
    private final RefusedFileStore files;

    RefusedFileController(RefusedFileStore files) {
        this.files = files;
    }

    @GetMapping(Uploads.IMPORTS + "refused/{id}")
    void download(ApiRequest request, HttpServletResponse response) throws IOException {
        Caller caller = request.caller();
        UUID id = request.idOf("refused file");
        DroppedFile.Kind kind =
                files.kindOf(caller.tenant().name(), id).orElseThrow(() -> Problem.notFound("refused file"));
        caller.require(
                switch (kind) {
                    case USERS, CONSENTS -> ApiScope.USERS;
                    case SHIPMENTS, BACKFILL -> ApiScope.SHIPMENTS;
                    case NOTIFICATIONS, CAMPAIGNS -> ApiScope.CAMPAIGNS;
                });
        response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
        files.copyTo(id, response.getOutputStream());
    }
}

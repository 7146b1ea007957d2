package dev.barid.notification.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.template.Params;
import java.util.List;

/**
 * The recipients and secrets that a notification stores until its last delivery is created.
 *
 * @param members empty for a campaign, whose recipients are in its audience
 * @param secrets the secret parameters that all recipients share
 */
public record PendingRecipients(
        @JsonProperty("members") List<AudienceMember> members,
        @JsonProperty("secrets") Params secrets) {}

# The clients in clients/ read two extensions: x-page-of names the items of a paged list, and x-event-stream marks a call with no end.
openapi: 3.0.3
info:
  title: Barid
  version: "1"
  description: |
    Send notifications, register shipments, and follow what becomes of both.

    A JSON body may have up to 4 MiB and be nested 16 deep. An unknown field is an error. Every error is an
    RFC 9457 problem with a stable `code`, and stores nothing. Another tenant's things are 404.
  license:
    name: Apache-2.0
servers:
  - url: /
security:
  - tenantKey: []
tags:
  - name: Notifications
  - name: Audiences
  - name: Imports
  - name: Recipients
    description: These calls need the scope `users`.
  - name: Inbox
    description: These calls need the scope `users`, or an inbox token for that user. A token cannot make or revoke tokens.
  - name: Shipments
    description: These calls need the scope `shipments`. The scope `read` is enough to read.
  - name: Providers
    description: Called by providers.
  - name: Operators
    description: On the management port only. A `support` operator may read; changes need an `admin`.

paths:
  /v1/notifications:
    post:
      tags: [Notifications]
      operationId: sendNotification
      summary: Send a notification
      description: |
        202 means stored. Needs the scope `send`, or `campaigns` for a bulk type.
        After a 503, or no answer, send the same request again with the same `request_id`.
      parameters: [{$ref: "#/components/parameters/DryRun"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NotificationRequest"}
            example:
              notification_type: auth.otp
              template_params: {code: "493021"}
              recipients: [{phone: "+447400123456"}]
      responses:
        # A range, as generators take the lowest exact code for an operation's result.
        2XX:
          description: What a dry run found, with status 200.
          content: {application/json: {schema: {$ref: "#/components/schemas/DryRun"}}}
        "202":
          description: Stored. A repeated request gets its first answer again.
          content:
            application/json:
              schema:
                title: AcceptedNotification
                type: object
                required: [notification_id, accepted_at]
                properties:
                  notification_id: {type: string, format: uuid}
                  accepted_at: {type: string, format: date-time}
                  replaced: {type: string, format: uuid, description: "The earlier notification with this type and `key`, if this one has cancelled it."}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The `request_id` was used with another body.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        "408": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429":
          description: >-
            The tenant is over its intake limit, the node has too many normal and bulk requests under way, or the node takes
            requests faster than it can send its transactional messages. Nothing was stored. Send the same request again.
          headers:
            Retry-After: {required: true, description: Seconds., schema: {type: integer}}
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        "503": {$ref: "#/components/responses/TryLater"}
    get:
      tags: [Notifications]
      operationId: listCampaigns
      x-page-of: Notification
      summary: The notifications with a request id or a key, or else those that have an audience or a schedule
      parameters:
        - {name: request_id, in: query, schema: {type: string}}
        - {name: key, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/NotificationState"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Oldest first. With `state`, a page may be short or empty although more follow.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Notification"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/notifications/{id}:
    get:
      tags: [Notifications]
      operationId: getNotification
      summary: A notification's state and counts
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        "200":
          description: The notification.
          content: {application/json: {schema: {$ref: "#/components/schemas/Notification"}}}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "503": {$ref: "#/components/responses/TryLater"}

  /v1/notifications/{id}/deliveries:
    get:
      tags: [Notifications]
      operationId: listDeliveries
      x-page-of: Delivery
      summary: A notification's deliveries
      parameters:
        - $ref: "#/components/parameters/Id"
        - {name: state, in: query, schema: {$ref: "#/components/schemas/DeliveryState"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: In the order made. A campaign's are made as they fall due, and no more once it is cancelled or has expired. With `state`, a page may be short although more follow.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Delivery"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "503": {$ref: "#/components/responses/TryLater"}

  /v1/notifications/{id}/runs:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Notifications]
      operationId: listRuns
      x-page-of: Run
      summary: Where each recipient stands in the type's steps
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: In the order of the recipients. A type that only sends once has no runs.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Run"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/deliveries:
    get:
      tags: [Notifications]
      operationId: listTenantDeliveries
      x-page-of: Delivery
      summary: The tenant's deliveries, newest first
      parameters:
        - $ref: "#/components/parameters/OfChannel"
        - $ref: "#/components/parameters/InState"
        - $ref: "#/components/parameters/OfType"
        - $ref: "#/components/parameters/ByProvider"
        - $ref: "#/components/parameters/Since"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {$ref: "#/components/responses/DeliveryFeed"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/types:
    get:
      tags: [Notifications]
      operationId: listTypes
      summary: The types that the tenant may send
      parameters: [{$ref: "#/components/parameters/Locale"}]
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema:
                title: TypeList
                type: object
                required: [data]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/NotificationType"}}
        default: {$ref: "#/components/responses/Refused"}

  /v1/deliveries/{id}:
    get:
      tags: [Notifications]
      operationId: getDelivery
      summary: A delivery, with its attempts and receipts
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        "200":
          description: The delivery.
          content: {application/json: {schema: {$ref: "#/components/schemas/Delivery"}}}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "503": {$ref: "#/components/responses/TryLater"}

  /v1/notifications/cancel:
    post:
      tags: [Notifications]
      operationId: cancelNotificationByKey
      summary: Cancel the notification that has a type and a key
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [notification_type, key]
              additionalProperties: false
              properties:
                notification_type: {type: string}
                key: {type: string, maxLength: 200}
            example: {notification_type: cart.reminder, key: "cart:77"}
      responses:
        "200":
          description: What was stopped.
          content:
            application/json:
              schema:
                title: Cancellation
                type: object
                required: [cancelled, notification_id]
                properties:
                  cancelled: {type: integer, description: "1 if anything still waited, and else 0."}
                  notification_id: {type: string, format: uuid, nullable: true}
        default: {$ref: "#/components/responses/Refused"}

  /v1/notifications/{id}/cancel:
    post:
      tags: [Notifications]
      operationId: cancelNotification
      summary: Never send what is not yet sent
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        "200": {$ref: "#/components/responses/Steered"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/notifications/{id}/pause:
    post:
      tags: [Notifications]
      operationId: pauseNotification
      summary: Send nothing more for now. What waits still expires
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        "200": {$ref: "#/components/responses/Steered"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/notifications/{id}/resume:
    post:
      tags: [Notifications]
      operationId: resumeNotification
      summary: End a pause
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        "200": {$ref: "#/components/responses/Steered"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/notifications/{id}/approve:
    post:
      tags: [Notifications]
      operationId: approveNotification
      summary: Let a held file be sent, now or on a schedule
      parameters: [{$ref: "#/components/parameters/Id"}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                schedule_at: {$ref: "#/components/schemas/ScheduleAt"}
                schedule_local: {$ref: "#/components/schemas/ScheduleLocal"}
                if_past: {$ref: "#/components/schemas/IfPast"}
                spread: {$ref: "#/components/schemas/Spread"}
                expire_at: {$ref: "#/components/schemas/ExpireAt"}
      responses:
        "200": {$ref: "#/components/responses/Steered"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/notifications/{id}/attachments:
    delete:
      tags: [Notifications]
      operationId: eraseAttachments
      summary: Erase a notification's attachments now. What has not been sent yet is cancelled
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        "200": {$ref: "#/components/responses/Steered"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/schedules:
    get:
      tags: [Notifications]
      operationId: listSchedules
      x-page-of: Schedule
      summary: The tenant's recurring schedules, without their requests
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: In the order of their ids.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Schedule"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/schedules/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    put:
      tags: [Notifications]
      operationId: putSchedule
      summary: Make a request at each time of a cron expression
      description: Putting, reading and deleting a schedule need the scope that sends its type.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [cron, notification]
              additionalProperties: false
              properties:
                cron: {type: string, description: "Minute, hour, day of the month, month, and day of the week."}
                time_zone: {type: string, description: "A zone, or `recipient` for each one's own. Default: the tenant's."}
                notification: {$ref: "#/components/schemas/NotificationRequest"}
            example:
              cron: 0 9 * * MON
              time_zone: recipient
              notification: {notification_type: promo.sale, topic: offers, template_params: {offer: This week, url: "https://shop.example/week"}}
      responses:
        "200": {$ref: "#/components/responses/Schedule"}
        default: {$ref: "#/components/responses/Refused"}
    get:
      tags: [Notifications]
      operationId: getSchedule
      summary: A recurring schedule
      responses:
        "200": {$ref: "#/components/responses/Schedule"}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      tags: [Notifications]
      operationId: deleteSchedule
      summary: End a recurring schedule
      responses:
        "204": {description: "It is gone, or never was. What it has sent is not cancelled."}
        default: {$ref: "#/components/responses/Refused"}

  /v1/reports:
    get:
      tags: [Notifications]
      operationId: getReport
      summary: Deliveries by type, channel and provider over time
      description: Needs the scope `read`.
      parameters:
        - $ref: "#/components/parameters/ReportFrom"
        - $ref: "#/components/parameters/ReportTo"
        - $ref: "#/components/parameters/ReportStep"
        - $ref: "#/components/parameters/ReportGroupBy"
        - {name: type, in: query, schema: {type: string}}
        - {name: channel, in: query, schema: {$ref: "#/components/schemas/Channel"}}
        - {name: provider, in: query, schema: {type: string}}
      responses:
        "200":
          description: Where the deliveries that were made in the span stand now.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Report"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/previews:
    post:
      tags: [Notifications]
      operationId: previewTemplate
      summary: Render a type on each of its channels, and send nothing
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [notification_type]
              additionalProperties: false
              properties:
                notification_type: {type: string}
                template_version: {type: integer}
                template_params: {$ref: "#/components/schemas/Params"}
                locale: {type: string}
                time_zone: {type: string}
                attributes: {$ref: "#/components/schemas/Attributes"}
                simulate:
                  type: object
                  description: What to assume while the type's steps are played.
                  additionalProperties: false
                  properties:
                    start: {type: string, format: date-time}
                    time_zone: {type: string}
                    events: {type: integer, minimum: 1, maximum: 1000000, description: How many come to a digest.}
                    delivered_after: {type: string, example: 5s, description: From the first message.}
                    read_after: {type: string, example: 10m}
                    failed_after: {type: string, example: 1m}
            example: {notification_type: auth.otp, template_params: {code: "493021"}}
      responses:
        "200":
          description: The messages.
          content:
            application/json:
              schema:
                title: Preview
                type: object
                required: [template_version, channels, sms_segments]
                properties:
                  template_version: {type: integer}
                  channels: {$ref: "#/components/schemas/Messages"}
                  sms_segments: {type: integer, nullable: true}
                  steps: {type: array, items: {$ref: "#/components/schemas/Step"}, description: Left out for a type that only sends once.}
        default: {$ref: "#/components/responses/Refused"}

  /v1/deliveries/{id}/events:
    post:
      tags: [Recipients]
      operationId: reportPush
      summary: Report that a push arrived or was opened
      parameters: [{$ref: "#/components/parameters/Id"}]
      requestBody: {$ref: "#/components/requestBodies/PushReport"}
      responses:
        "204": {description: "Stored, now or before."}
        default: {$ref: "#/components/responses/Refused"}

  /r/{token}:
    post:
      tags: [Recipients]
      operationId: reportPushFromApp
      summary: The same from the app, to the `report_url` in the push's data
      security: []
      parameters: [{name: token, in: path, required: true, schema: {type: string}}]
      requestBody: {$ref: "#/components/requestBodies/PushReport"}
      responses:
        "204": {description: "Stored, now or before."}
        default: {$ref: "#/components/responses/Refused"}

  /v1/audiences:
    post:
      tags: [Audiences]
      operationId: createAudience
      summary: Upload a file of recipients
      description: |
        CSV, TSV, xlsx or JSON Lines, told apart by content; up to 50 million rows. Needs the scope `campaigns`.
        Columns are the fields of a recipient, and any other column is a template parameter.
        A dry run that names a type also takes the schedule fields of a notification in its query.
      parameters:
        - $ref: "#/components/parameters/DryRun"
        - {name: notification_type, in: query, schema: {type: string}, description: "In a dry run, the type to try on the rows."}
        - {name: template_params, in: query, schema: {type: string}, description: "In a dry run, the shared parameters, as JSON."}
        - $ref: "#/components/parameters/HiddenRows"
      requestBody:
        required: true
        content:
          # Generators take the first.
          application/octet-stream: {schema: {type: string, format: binary}}
          text/csv:
            schema: {type: string}
            example: "phone,name\n07400 123456,Sam\n"
      responses:
        "200":
          description: A dry run. Nothing is kept.
          content: {application/json: {schema: {$ref: "#/components/schemas/Import"}}}
        "201":
          description: Stored.
          content: {application/json: {schema: {$ref: "#/components/schemas/Import"}}}
        default: {$ref: "#/components/responses/Refused"}

  /v1/audiences/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Audiences]
      operationId: getAudience
      summary: An audience's size and columns
      responses:
        "200":
          description: The audience.
          content: {application/json: {schema: {$ref: "#/components/schemas/Audience"}}}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      tags: [Audiences]
      operationId: deleteAudience
      summary: Delete an audience that no notification still needs
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Refused"}

  /v1/imports/{kind}:
    post:
      tags: [Imports]
      operationId: importFile
      summary: Import a file, as if it had been dropped into the folder of that name
      description: |
        CSV, TSV, xlsx or JSON Lines, told apart by content; up to 50 million rows. A file that is refused as a whole, or that
        breaks off, changes nothing. `users` and `consents` need the scope `users`; `shipments` and `backfill` need `shipments`.
        `notifications` needs `campaigns`, and `send` too unless the type is bulk. It refuses rows that a recent file also had.
      parameters:
        - {name: kind, in: path, required: true, schema: {type: string, enum: [users, consents, shipments, backfill, notifications]}}
        - {name: notification_type, in: query, schema: {type: string}, description: Required for `notifications`.}
        - {name: file_name, in: query, schema: {type: string, maxLength: 200}, description: "For `notifications`, what its campaign is listed as."}
        - $ref: "#/components/parameters/HiddenRows"
      requestBody:
        required: true
        content:
          # Generators take the first.
          application/octet-stream: {schema: {type: string, format: binary}}
          text/csv:
            schema: {type: string}
            example: "user_id,phone\nu1,07400 123456\n"
      responses:
        "200":
          description: The file was read, and the rows that are not among the errors were taken.
          content:
            application/json:
              schema:
                title: ImportResult
                type: object
                required: [accepted, rejected, errors]
                properties:
                  accepted: {type: integer}
                  rejected: {type: integer}
                  errors: {$ref: "#/components/schemas/RowErrors"}
                  hidden_rows: {type: integer, description: "How many rows of the sheet were hidden. Absent if none were."}
                  notification_id: {type: string, format: uuid, description: "For `notifications`, if a row was taken."}
                  state: {$ref: "#/components/schemas/NotificationState"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/imports/refused/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Imports]
      operationId: getRefusedFile
      summary: Download a dropped file that was refused, wholly or in part
      description: The id is the `refused_file_id` in the file's result. Needs the scope that importing the file would.
      responses:
        "200":
          description: The file, as it was dropped.
          content: {application/octet-stream: {schema: {type: string, format: binary}}}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    put:
      tags: [Recipients]
      operationId: putUser
      summary: Replace a user's profile. It never changes consent
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/User"}
            example: {phone: "07400 123456", time_zone: Europe/London}
      responses:
        "200": {$ref: "#/components/responses/User"}
        default: {$ref: "#/components/responses/Refused"}
    patch:
      tags: [Recipients]
      operationId: patchUser
      x-merge-patch: true
      summary: Change only the fields and attributes that are given. Null clears one
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/User"}
            example: {locale: de, attributes: {first_name: Sam}}
      responses:
        "200": {$ref: "#/components/responses/User"}
        default: {$ref: "#/components/responses/Refused"}
    get:
      tags: [Recipients]
      operationId: getUser
      summary: A user's profile and devices
      responses:
        "200": {$ref: "#/components/responses/User"}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      tags: [Recipients]
      operationId: eraseUser
      summary: Erase the user, as `POST /v1/erasures` does
      responses:
        "204":
          description: The profile, devices and inbox are gone, and the rest follows in the background.
          headers:
            Location: {description: Where to see that it is done., schema: {type: string}}
        default: {$ref: "#/components/responses/Refused"}

  /v1/erasures:
    post:
      tags: [Recipients]
      operationId: erase
      summary: Erase a user or a guest, and cancel what was accepted for them. Opt-outs stay
      description: >-
        An address also means each user whose profile holds it; if those are over 20, the answer is 409. A user also
        means each address of the profile that no other profile holds. The answer is the same for someone unknown.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              minProperties: 1
              additionalProperties: false
              properties:
                user_id: {type: string}
                phone: {type: string}
                email: {type: string}
            example: {email: sam@example.org}
      responses:
        "202":
          description: Stored. Profiles, devices, inboxes and shipments are done, and the rest follows in the background.
          headers:
            Location: {description: Where to see that it is done., schema: {type: string}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Erasure"}}}
        default: {$ref: "#/components/responses/Refused"}

  /v1/erasures/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Recipients]
      operationId: getErasure
      summary: Whether an erasure is done
      responses:
        "200":
          description: It names nobody.
          content: {application/json: {schema: {$ref: "#/components/schemas/Erasure"}}}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/devices/{token}:
    parameters:
      - $ref: "#/components/parameters/Id"
      - {name: token, in: path, required: true, schema: {type: string, maxLength: 4096}}
    put:
      tags: [Recipients]
      operationId: putDevice
      summary: Register a device. A token that another user had moves to this one
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Device"}}}
      responses:
        "200":
          description: Registered.
          content: {application/json: {schema: {$ref: "#/components/schemas/Device"}}}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      tags: [Recipients]
      operationId: deleteDevice
      summary: Remove a device
      responses:
        "204": {description: The user does not have it any more.}
        default: {$ref: "#/components/responses/Refused"}

  /v1/topics/{topic}/subscribers:
    parameters: [{$ref: "#/components/parameters/Topic"}]
    post:
      tags: [Recipients]
      operationId: subscribeUsers
      summary: Subscribe users to a topic
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [user_ids]
              additionalProperties: false
              properties:
                user_ids: {type: array, maxItems: 10000, items: {type: string, maxLength: 200}}
      responses:
        "200":
          description: They are subscribed.
          content:
            application/json:
              schema:
                type: object
                required: [added]
                properties:
                  added: {type: integer, description: How many were not subscribed before.}
        default: {$ref: "#/components/responses/Refused"}
    get:
      tags: [Recipients]
      operationId: listSubscribers
      x-page-of: Subscription
      summary: A topic's subscribers
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: In the order of their user ids.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Subscription"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/topics/{topic}/subscribers/{user_id}:
    parameters:
      - $ref: "#/components/parameters/Topic"
      - {name: user_id, in: path, required: true, schema: {type: string}}
    put:
      tags: [Recipients]
      operationId: subscribeUser
      summary: Subscribe a user to a topic
      responses:
        "200":
          description: The user is subscribed.
          content: {application/json: {schema: {$ref: "#/components/schemas/Subscription"}}}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      tags: [Recipients]
      operationId: unsubscribeUser
      summary: Unsubscribe a user from a topic
      responses:
        "204": {description: The user is not subscribed.}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/topics:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Recipients]
      operationId: listTopicsOfUser
      x-page-of: Subscription
      summary: The topics that a user subscribes to
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: In the order of their names.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Subscription"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/deliveries:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Recipients]
      operationId: listUserDeliveries
      x-page-of: Delivery
      summary: The user's deliveries, newest first
      parameters:
        - $ref: "#/components/parameters/OfChannel"
        - $ref: "#/components/parameters/InState"
        - $ref: "#/components/parameters/OfType"
        - $ref: "#/components/parameters/ByProvider"
        - $ref: "#/components/parameters/Since"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {$ref: "#/components/responses/DeliveryFeed"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/export:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Recipients]
      operationId: exportUser
      summary: All that the hub holds under a user's id
      responses:
        "200":
          description: One document. It is not valid JSON if the hub failed while writing it.
          content:
            application/json:
              schema:
                title: UserExport
                type: object
                required: [user_id, consents, deliveries, inbox, shipments, topics]
                properties:
                  user_id: {type: string}
                  profile: {type: object, nullable: true, additionalProperties: true, description: As `GET` shows the user.}
                  consents: {type: array, items: {$ref: "#/components/schemas/Consent"}}
                  deliveries: {type: array, items: {$ref: "#/components/schemas/Delivery"}}
                  inbox: {type: array, items: {$ref: "#/components/schemas/InboxMessage"}}
                  shipments: {type: array, items: {$ref: "#/components/schemas/Shipment"}}
                  topics: {type: array, items: {$ref: "#/components/schemas/Subscription"}}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/preferences/effective:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Recipients]
      operationId: getEffectivePreferences
      summary: For each type and channel, whether the user would be sent it. Also takes the user's inbox token
      parameters: [{$ref: "#/components/parameters/Locale"}]
      responses:
        "200": {$ref: "#/components/responses/EffectivePreferences"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/preferences:
    parameters: [{$ref: "#/components/parameters/Id"}]
    patch:
      tags: [Recipients]
      operationId: changePreferences
      summary: Switch types on or off, however the opt-out came. A locked one stays. Also takes the user's inbox token
      parameters: [{$ref: "#/components/parameters/Locale"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              title: PreferenceChanges
              type: object
              required: [changes]
              additionalProperties: false
              properties:
                changes:
                  type: array
                  maxItems: 500
                  items:
                    title: PreferenceChange
                    type: object
                    required: [enabled]
                    additionalProperties: false
                    properties:
                      notification_type: {type: string}
                      category: {$ref: "#/components/schemas/Category"}
                      channel: {$ref: "#/components/schemas/Channel"}
                      enabled: {type: boolean}
      responses:
        "200": {$ref: "#/components/responses/EffectivePreferences"}
        default: {$ref: "#/components/responses/Refused"}
    put:
      tags: [Recipients]
      operationId: putPreferences
      summary: Replace the opt-outs that this call set before, and no others
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Preferences"}}}
      responses:
        "200": {$ref: "#/components/responses/Preferences"}
        default: {$ref: "#/components/responses/Refused"}
    get:
      tags: [Recipients]
      operationId: getPreferences
      summary: The opt-outs that stand for a user
      responses:
        "200": {$ref: "#/components/responses/Preferences"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Inbox]
      operationId: listInbox
      x-page-of: InboxMessage
      summary: A user's messages, newest first
      parameters:
        - {name: archived, in: query, schema: {type: boolean, default: false}, description: The archived ones in place of the others.}
        - {name: unread, in: query, schema: {type: boolean, default: false}, description: Only those that are neither read nor archived. It cannot be combined with `archived`.}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Empty for a user who has had no message.
          content:
            application/json:
              schema:
                title: InboxPage
                type: object
                required: [data, next_cursor, unread_count, last_event_id]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/InboxMessage"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
                  unread_count: {$ref: "#/components/schemas/UnreadCount"}
                  last_event_id: {type: string, description: A stream opened with this tells every later change.}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/{delivery_id}/read:
    parameters: [{$ref: "#/components/parameters/Id"}, {$ref: "#/components/parameters/DeliveryId"}]
    post:
      tags: [Inbox]
      operationId: readInboxMessage
      summary: Mark a message as read. Its delivery becomes `READ`
      responses:
        "200": {$ref: "#/components/responses/UnreadCount"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/{delivery_id}/unread:
    parameters: [{$ref: "#/components/parameters/Id"}, {$ref: "#/components/parameters/DeliveryId"}]
    post:
      tags: [Inbox]
      operationId: unreadInboxMessage
      summary: Mark a message as unread again. Its delivery stays `READ`
      responses:
        "200": {$ref: "#/components/responses/UnreadCount"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/{delivery_id}/archive:
    parameters: [{$ref: "#/components/parameters/Id"}, {$ref: "#/components/parameters/DeliveryId"}]
    post:
      tags: [Inbox]
      operationId: archiveInboxMessage
      summary: Move a message to the archive. That does not read it
      responses:
        "200": {$ref: "#/components/responses/UnreadCount"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/{delivery_id}/unarchive:
    parameters: [{$ref: "#/components/parameters/Id"}, {$ref: "#/components/parameters/DeliveryId"}]
    post:
      tags: [Inbox]
      operationId: unarchiveInboxMessage
      summary: Move a message back from the archive
      responses:
        "200": {$ref: "#/components/responses/UnreadCount"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/read:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Inbox]
      operationId: readInbox
      summary: Mark every message that is not archived as read
      responses:
        "200": {$ref: "#/components/responses/UnreadCount"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/stream:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Inbox]
      operationId: streamInbox
      x-event-stream: true
      summary: Follow an inbox as Server-Sent Events
      description: |
        A `message` event holds `message`, an InboxMessage that is new or has changed, and `unread_count`.
        A `reset` event holds `unread_count`, and says to load the list again.
        The stream ends with its token, or after an hour with a key.
      parameters:
        - {name: Last-Event-ID, in: header, schema: {type: string}, description: "Where to resume. Without it, the first event is `reset`."}
      responses:
        "200":
          description: The events.
          content: {text/event-stream: {schema: {type: string}}}
        "429": {$ref: "#/components/responses/TryLater"}
        "503": {$ref: "#/components/responses/TryLater"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/push:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Inbox]
      operationId: showWebPush
      summary: What a browser needs to subscribe to web push
      parameters:
        - {name: app, in: query, schema: {type: string}, description: For an account that serves only some apps.}
      responses:
        "200":
          description: With no `webpush` account for the tenant, the answer is 404.
          content:
            application/json:
              schema:
                type: object
                required: [public_key, endpoint_hashes]
                properties:
                  public_key: {type: string, description: "The VAPID key, in URL-safe Base64."}
                  endpoint_hashes: {type: array, items: {type: string}, description: "The SHA-256, in hex, of each of the user's active subscriptions' endpoints."}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/push/subscribe:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Inbox]
      operationId: subscribeBrowser
      summary: Register a browser's subscription as one of the user's devices
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [endpoint, keys]
              additionalProperties: false
              properties:
                endpoint: {type: string, maxLength: 4096, description: At a push service that the account allows.}
                keys: {$ref: "#/components/schemas/WebPushKeys"}
                expirationTime: {type: number, nullable: true, description: Ignored. Browsers include it.}
                app: {type: string, nullable: true}
      responses:
        "204": {description: Registered. A subscription that another user had moves to this one.}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/push/unsubscribe:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Inbox]
      operationId: unsubscribeBrowser
      summary: Remove a browser's subscription
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [endpoint]
              additionalProperties: false
              properties:
                endpoint: {type: string, maxLength: 4096}
      responses:
        "204": {description: The user does not have it any more.}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/texts:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Inbox]
      operationId: getComponentTexts
      summary: The web components' words and colour
      parameters: [{$ref: "#/components/parameters/Locale"}]
      responses:
        "200":
          description: In the closest language that the hub or the tenant has.
          content:
            application/json:
              schema:
                title: ComponentTexts
                type: object
                required: [locale, direction, texts]
                properties:
                  locale: {type: string}
                  direction: {type: string, enum: [ltr, rtl]}
                  color: {type: string, nullable: true}
                  texts: {type: object, additionalProperties: {type: string}}
        default: {$ref: "#/components/responses/Refused"}

  /v1/users/{id}/inbox/tokens:
    parameters: [{$ref: "#/components/parameters/Id"}]
    delete:
      tags: [Inbox]
      operationId: revokeInboxTokens
      summary: End every token that the user has now, with its streams
      responses:
        "204": {description: Revoked.}
        default: {$ref: "#/components/responses/Refused"}
    post:
      tags: [Inbox]
      operationId: mintInboxToken
      summary: Make a token with which a browser reaches this user's inbox, web push and preferences, and nothing else
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                ttl: {type: string, example: 15m, description: "Up to `1h`. Default: `15m`."}
      responses:
        "201":
          description: The token.
          content:
            application/json:
              schema:
                title: InboxToken
                type: object
                required: [token, expires_at]
                properties:
                  token: {type: string}
                  expires_at: {type: string, format: date-time}
        default: {$ref: "#/components/responses/Refused"}

  /v1/consents:
    post:
      tags: [Recipients]
      operationId: recordConsent
      summary: Record a yes or a no, for each of the user id and addresses given
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [granted]
              additionalProperties: false
              properties:
                user_id: {type: string}
                phone: {type: string}
                email: {type: string}
                granted: {type: boolean}
                channel: {$ref: "#/components/schemas/Channel"}
                notification_type: {type: string}
                category: {$ref: "#/components/schemas/Category"}
                source: {type: string, maxLength: 200, description: Where it was collected. Stored and shown as it is.}
                given_at: {type: string, format: date-time, description: "Required for a yes. Default for a no: now."}
            example: {email: sam@example.org, granted: false, source: support call}
      responses:
        "201":
          description: On record.
          content:
            application/json:
              schema: {type: object, required: [given_at], properties: {given_at: {type: string, format: date-time}}}
        default: {$ref: "#/components/responses/Refused"}
    get:
      tags: [Recipients]
      operationId: listConsents
      x-page-of: Consent
      summary: The history of an address, or of a user and the addresses in the profile
      parameters:
        - {name: user_id, in: query, schema: {type: string}}
        - {name: phone, in: query, schema: {type: string}}
        - {name: email, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: In the order recorded.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Consent"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/shipments:
    post:
      tags: [Shipments]
      operationId: addShipments
      summary: Have shipments registered and followed
      description: |
        202 means stored, for each shipment that got an id. A number that is sent again with the same `order_id`, or with none,
        gets its first id. With another `order_id` it is another shipment on the same registration.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [shipments]
              properties:
                class: {type: string, enum: [live, backfill], default: live}
                shipments: {type: array, minItems: 1, maxItems: 1000, items: {$ref: "#/components/schemas/ShipmentFields"}}
            example:
              shipments: [{tracking_number: "00340434161094042557", carrier: dhl-paket, order_id: A-1, user_id: u1}]
      responses:
        "202":
          description: An id or an error for each, in the order sent.
          content:
            application/json:
              schema:
                title: ShipmentResults
                type: object
                required: [shipments]
                properties:
                  shipments:
                    type: array
                    items:
                      title: ShipmentResult
                      type: object
                      properties:
                        shipment_id: {type: string, format: uuid}
                        error:
                          title: ShipmentError
                          type: object
                          required: [code, reason, field]
                          properties:
                            code: {type: string, enum: [invalid_tracking_number, invalid_carrier, invalid]}
                            reason: {type: string}
                            field: {type: string}
        default: {$ref: "#/components/responses/Refused"}
    get:
      tags: [Shipments]
      operationId: listShipments
      x-page-of: Shipment
      summary: Find shipments
      parameters:
        - {name: registration, in: query, schema: {$ref: "#/components/schemas/Registration"}}
        - {name: order_id, in: query, schema: {type: string}}
        - {name: tracking_number, in: query, schema: {type: string}}
        - {name: user_id, in: query, schema: {type: string}}
        - {name: status, in: query, schema: {$ref: "#/components/schemas/ShipmentStatus"}}
        - {name: late, in: query, schema: {type: boolean}, description: "Whether `promised_by` has passed, and the parcel is still on its way."}
        - {name: silent_for, in: query, schema: {type: string, example: 72h}, description: Those on their way that have had no scan for so long.}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Oldest first. With `late=true` or `silent_for`, and no order, number or user, the longest overdue or silent first.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Shipment"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/shipments/transit-times:
    get:
      tags: [Shipments]
      operationId: getTransitTimes
      summary: How long each carrier has taken to deliver
      parameters:
        - {name: weeks, in: query, schema: {type: integer, minimum: 1, maximum: 26, default: 4}, description: How many weeks before this one count too.}
      responses:
        "200":
          description: From a parcel's first scan after its label until its delivery. The carrier with the most parcels comes first.
          content:
            application/json:
              schema:
                title: TransitTimes
                type: object
                required: [since, data]
                properties:
                  since: {type: string, format: date}
                  data:
                    type: array
                    items:
                      title: CarrierTimes
                      type: object
                      required: [carrier, carrier_name, delivered, median_hours, p90_hours, p99_hours]
                      properties:
                        carrier: {type: string}
                        carrier_name: {type: string, nullable: true}
                        delivered: {type: integer, format: int64}
                        median_hours: {type: integer}
                        p90_hours: {type: integer}
                        p99_hours: {type: integer}
        default: {$ref: "#/components/responses/Refused"}

  /v1/shipments/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Shipments]
      operationId: getShipment
      summary: A shipment's registration, status and scans
      responses:
        "200": {$ref: "#/components/responses/Shipment"}
        default: {$ref: "#/components/responses/Refused"}
    patch:
      tags: [Shipments]
      operationId: correctShipment
      x-merge-patch: true
      summary: Correct a shipment, and try a refused one again
      description: What is left out stays. A null `carrier` has it detected. 409 if another shipment has the new number.
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/ShipmentFields"}}}
      responses:
        "200": {$ref: "#/components/responses/Shipment"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/shipments/{id}/stop:
    post:
      tags: [Shipments]
      operationId: stopShipment
      summary: Stop following a shipment
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        "200": {$ref: "#/components/responses/Shipment"}
        default: {$ref: "#/components/responses/Refused"}

  /v1/shipments/{id}/restart:
    post:
      tags: [Shipments]
      operationId: restartShipment
      summary: Follow a stopped shipment again. Providers restart a parcel only once
      parameters: [{$ref: "#/components/parameters/Id"}]
      responses:
        "200": {$ref: "#/components/responses/Shipment"}
        default: {$ref: "#/components/responses/Refused"}

  /webhooks/{account}:
    get:
      tags: [Providers]
      operationId: answerWebhookHandshake
      summary: WhatsApp's check of the URL, or an event of a gateway that sends them by GET
      security: []
      parameters:
        - {$ref: "#/components/parameters/Account"}
        - {name: hub.mode, in: query, schema: {type: string}}
        - {name: hub.verify_token, in: query, schema: {type: string}}
        - {name: hub.challenge, in: query, schema: {type: string}}
      responses:
        "200":
          description: The challenge, or the answer to an event that is stored.
          content: {text/plain: {schema: {type: string}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "503": {$ref: "#/components/responses/TryLater"}
    post:
      tags: [Providers]
      operationId: receiveWebhook
      summary: Receipts and inbound messages, in the provider's own format and with its signature
      security: []
      parameters: [{$ref: "#/components/parameters/Account"}]
      responses:
        "200":
          description: Stored, now or before.
          content:
            text/plain: {schema: {type: string}}
            text/xml: {schema: {type: string}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/TryLater"}

  /admin/v1/providers:
    get:
      tags: [Operators]
      operationId: listProviders
      summary: Each account's state and use of its budget
      security: [{operator: []}]
      responses:
        "200":
          description: In failover order.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Provider"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/providers/{account}/pause:
    post:
      tags: [Operators]
      operationId: pauseProvider
      summary: Stop calling an account. Its work waits or fails over
      security: [{operator: []}]
      parameters: [{$ref: "#/components/parameters/Account"}]
      responses:
        "200": {$ref: "#/components/responses/Provider"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/providers/{account}/resume:
    post:
      tags: [Operators]
      operationId: resumeProvider
      summary: End an account's pauses, whether by an operator or an incident
      security: [{operator: []}]
      parameters: [{$ref: "#/components/parameters/Account"}]
      responses:
        "200": {$ref: "#/components/responses/Provider"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/lanes:
    get:
      tags: [Operators]
      operationId: listLanes
      summary: What waits in each lane
      security: [{operator: []}]
      responses:
        "200":
          description: One for each channel and class.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Lane"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/pauses:
    get:
      tags: [Operators]
      operationId: listPauses
      summary: The tenants and classes that are paused
      security: [{operator: []}]
      responses:
        "200": {$ref: "#/components/responses/Pauses"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/pause:
    post:
      tags: [Operators]
      operationId: pause
      summary: Stop sending for a tenant, a class or both. Requests are still accepted
      security: [{operator: []}]
      requestBody: {$ref: "#/components/requestBodies/Reach"}
      responses:
        "200": {$ref: "#/components/responses/Pauses"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/resume:
    post:
      tags: [Operators]
      operationId: resume
      summary: End every pause within a tenant, a class or both
      security: [{operator: []}]
      requestBody: {$ref: "#/components/requestBodies/Reach"}
      responses:
        "200": {$ref: "#/components/responses/Pauses"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/hub/pause:
    post:
      tags: [Operators]
      operationId: pauseHub
      summary: Send nothing at all, on every node and through restarts
      security: [{operator: []}]
      responses:
        "200": {$ref: "#/components/responses/Pauses"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/hub/resume:
    post:
      tags: [Operators]
      operationId: resumeHub
      summary: End the pause of the whole hub, as after a restore. Other pauses stay
      security: [{operator: []}]
      responses:
        "200": {$ref: "#/components/responses/Pauses"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/dead-letters:
    get:
      tags: [Operators]
      operationId: listDeadLetters
      x-page-of: DeadLetter
      summary: Work that was given up on
      security: [{operator: []}]
      parameters:
        - {name: tenant, in: query, schema: {type: string}}
        - {name: lane, in: query, schema: {type: string}}
        - {name: account, in: query, schema: {type: string}}
        - {name: reason, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/DeadLetter"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/dead-letters/replay:
    post:
      tags: [Operators]
      operationId: replayDeadLetters
      summary: Send dead letters again
      description: Each keeps its id and expiry, passes consent again and draws on the budget. One that has expired is not sent.
      security: [{operator: []}]
      requestBody: {$ref: "#/components/requestBodies/DeadLetterChoice"}
      responses:
        "200":
          description: How many matched.
          content:
            application/json:
              schema: {type: object, required: [replayed], properties: {replayed: {type: integer}}}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/dead-letters/discard:
    post:
      tags: [Operators]
      operationId: discardDeadLetters
      summary: Give dead letters up for good
      security: [{operator: []}]
      requestBody: {$ref: "#/components/requestBodies/DeadLetterChoice"}
      responses:
        "200":
          description: How many matched.
          content:
            application/json:
              schema: {type: object, required: [discarded], properties: {discarded: {type: integer}}}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/tracking:
    get:
      tags: [Operators]
      operationId: listTrackingFigures
      summary: How registration is going, and how fresh the scans are
      security: [{operator: []}]
      responses:
        "200":
          description: One for each tracking account.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/TrackingFigures"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/reload:
    post:
      tags: [Operators]
      operationId: reload
      summary: Read the catalog, keys, operators and accounts again, on every node
      description: A faulty edit gets 422, with each fault's file and key as its `field`, and the old configuration stays.
      security: [{operator: []}]
      responses:
        "200":
          description: It is in force.
          content:
            application/json:
              schema:
                type: object
                required: [changes, warnings]
                properties:
                  changes: {type: array, items: {type: string, example: Account twilio changed}}
                  warnings: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/reports:
    get:
      tags: [Operators]
      operationId: getReportOfAllTenants
      summary: Deliveries by tenant, type, channel and provider over time
      security: [{operator: []}]
      parameters:
        - $ref: "#/components/parameters/ReportFrom"
        - $ref: "#/components/parameters/ReportTo"
        - $ref: "#/components/parameters/ReportStep"
        - $ref: "#/components/parameters/ReportGroupBy"
        - {name: tenant, in: query, schema: {type: string}}
        - {name: type, in: query, schema: {type: string}}
        - {name: channel, in: query, schema: {$ref: "#/components/schemas/Channel"}}
        - {name: provider, in: query, schema: {type: string}}
      responses:
        "200":
          description: Where the deliveries that were made in the span stand now.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Report"}
        default: {$ref: "#/components/responses/Refused"}

  /admin/v1/alerts:
    get:
      tags: [Operators]
      operationId: listAlerts
      summary: The open alerts, and those resolved in the last 24 hours
      security: [{operator: []}]
      responses:
        "200":
          description: The open ones first.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Alert"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Refused"}

components:
  securitySchemes:
    # One scheme for both, as generated Java gives its token to only one bearer scheme.
    tenantKey: {type: http, scheme: bearer, description: "One of the tenant's `api_keys`, or a user's inbox token where a call takes that."}
    operator: {type: http, scheme: basic}

  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
    Topic: {name: topic, in: path, required: true, schema: {type: string, maxLength: 200}}
    DeliveryId: {name: delivery_id, in: path, required: true, schema: {type: string}}
    Account: {name: account, in: path, required: true, schema: {type: string}, description: The name of a file in `providers/`.}
    HiddenRows: {name: hidden_rows, in: query, schema: {type: string, enum: [skip, include]}, description: "What to do with a sheet's hidden or filtered rows. Without it, such a sheet is refused."}
    DryRun: {name: dry_run, in: query, schema: {type: boolean}, description: Only report.}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    Cursor: {name: cursor, in: query, schema: {type: string}, description: The `next_cursor` of the page before.}
    Locale: {name: locale, in: query, schema: {type: string, example: de}, description: The language of titles and texts.}
    OfChannel: {name: channel, in: query, schema: {$ref: "#/components/schemas/Channel"}}
    InState: {name: state, in: query, schema: {$ref: "#/components/schemas/DeliveryState"}}
    OfType: {name: notification_type, in: query, schema: {type: string}}
    ByProvider: {name: provider, in: query, schema: {type: string}, description: The account of the latest attempt.}
    Since: {name: since, in: query, schema: {type: string, format: date-time}, description: Only those made then or later.}
    ReportFrom: {name: from, in: query, schema: {type: string, format: date-time}, description: "Rounded down to a step. Default: 24 hours or 30 days before `to`."}
    ReportTo: {name: to, in: query, schema: {type: string, format: date-time}, description: "Rounded up to a step, and not included. Default: now."}
    ReportStep: {name: step, in: query, schema: {type: string, enum: [hour, day], default: hour}, description: "In UTC. Hours are kept for 90 days, and days for 400."}
    ReportGroupBy: {name: group_by, in: query, schema: {type: string}, description: "Any of `tenant`, `type`, `channel` and `provider`, with commas between."}

  requestBodies:
    PushReport:
      required: true
      content:
        application/json:
          schema: {type: object, required: [event], properties: {event: {type: string, enum: [delivered, opened]}}}
    Reach:
      required: true
      content:
        application/json:
          schema:
            type: object
            minProperties: 1
            properties:
              tenant: {type: string}
              class: {$ref: "#/components/schemas/TrafficClass"}
    DeadLetterChoice:
      required: true
      content:
        application/json:
          schema:
            type: object
            minProperties: 1
            properties:
              ids: {type: array, nullable: true, minItems: 1, maxItems: 10000, items: {type: string, format: uuid}}
              filter:
                type: object
                description: An empty filter matches all.
                properties:
                  tenant: {type: string}
                  lane: {type: string}
                  account: {type: string}
                  reason: {type: string}

  responses:
    Unreadable:
      description: Not a JSON object, or nested too deep.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Unauthenticated:
      description: No key, or an unknown one.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Forbidden:
      description: The key lacks the scope, the tenant may not send the type, or a signature is wrong.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    NotFound:
      description: There is no such thing, for this caller.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    TooLarge:
      description: The body is over 4 MiB.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Invalid:
      description: "`errors` names each field at fault, up to 100."
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    TryLater:
      description: Not now.
      headers:
        Retry-After: {required: true, description: Seconds., schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Refused:
      description: A problem.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Schedule:
      description: The schedule.
      content: {application/json: {schema: {$ref: "#/components/schemas/Schedule"}}}
    Steered:
      description: The notification as it now is. A call that its state does not allow gets 409 `wrong_state`.
      content: {application/json: {schema: {$ref: "#/components/schemas/Notification"}}}
    User:
      description: Normalised.
      content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}
    Shipment:
      description: The shipment.
      content: {application/json: {schema: {$ref: "#/components/schemas/Shipment"}}}
    DeliveryFeed:
      description: Newest first. With a filter, a page may be short or empty although more follow.
      content:
        application/json:
          schema:
            title: DeliveryFeed
            type: object
            required: [data, next_cursor]
            properties:
              data: {type: array, items: {$ref: "#/components/schemas/Delivery"}}
              next_cursor: {$ref: "#/components/schemas/NextCursor"}
    EffectivePreferences:
      description: What would be sent now.
      content:
        application/json:
          schema:
            title: EffectivePreferences
            type: object
            required: [data]
            properties:
              data: {type: array, items: {$ref: "#/components/schemas/TypePreference"}}
    Preferences:
      description: As they now stand.
      content: {application/json: {schema: {$ref: "#/components/schemas/Preferences"}}}
    UnreadCount:
      description: Done, now or before.
      content:
        application/json:
          schema: {type: object, required: [unread_count], properties: {unread_count: {$ref: "#/components/schemas/UnreadCount"}}}
    Provider:
      description: The account as it now is.
      content: {application/json: {schema: {$ref: "#/components/schemas/Provider"}}}
    Pauses:
      description: The pauses that now stand.
      content:
        application/json:
          schema:
            type: object
            required: [data, next_cursor]
            properties:
              data: {type: array, items: {$ref: "#/components/schemas/Hold"}}
              next_cursor: {$ref: "#/components/schemas/NextCursor"}

  # An object or enum that may be null is not listed as required, although it is always there: generated Java would refuse the null.
  schemas:
    NotificationRequest:
      type: object
      description: Needs one of `recipients`, `audience_id` and `topic`.
      required: [notification_type]
      additionalProperties: false
      properties:
        request_id:
          type: string
          maxLength: 200
          description: Makes a repeat harmless. The same id and body gets the first answer; another body gets 409.
        key: {type: string, maxLength: 200, description: "The caller's name for it. It replaces an earlier one with this type and key that still waits."}
        name: {type: string, maxLength: 200, description: "A campaign's name, for people. Recipients do not see it."}
        topic: {type: string, maxLength: 200}
        except: {type: array, maxItems: 1000, items: {type: string}, description: The user ids of subscribers to leave out.}
        notification_type: {type: string}
        template_params: {$ref: "#/components/schemas/Params"}
        template_version: {type: integer, description: "Default: the highest. Its content is pinned at acceptance."}
        schedule_at: {$ref: "#/components/schemas/ScheduleAt"}
        schedule_local: {$ref: "#/components/schemas/ScheduleLocal"}
        if_past: {$ref: "#/components/schemas/IfPast"}
        spread: {$ref: "#/components/schemas/Spread"}
        expire_at: {$ref: "#/components/schemas/ExpireAt"}
        audience_id: {type: string, format: uuid}
        attachments:
          type: array
          description: For e-mail. The limit on a body leaves them about 3 MB together.
          maxItems: 10
          items:
            title: Attachment
            type: object
            required: [filename, content_base64]
            additionalProperties: false
            properties:
              filename: {type: string, maxLength: 200}
              content_type: {type: string, default: application/octet-stream}
              content_base64: {type: string, format: byte}
        recipients:
          type: array
          description: An empty list counts as left out.
          maxItems: 1000
          items:
            title: RecipientOrUserId
            oneOf:
              - {type: string, description: A user id.}
              - $ref: "#/components/schemas/Recipient"

    ScheduleAt: {type: string, format: date-time, description: Up to 366 days ahead.}
    ScheduleLocal: {type: string, example: "2027-03-14T09:00", description: "In each recipient's zone, else the tenant's."}
    IfPast: {type: string, enum: [suppress, send_now, next_day], description: "Where `schedule_local` has passed. Default: `suppress`."}
    Spread: {type: string, example: 15m, description: "Up to `7d`. Default: `15m` with `schedule_local`, else `0s`."}
    ExpireAt:
      type: string
      format: date-time
      description: Nothing is sent after this. Replaces the type's `ttl`; at most 30 days after the message is due.

    Recipient:
      type: object
      description: Needs a `user_id`, a `phone`, an `email` or a `chat`.
      additionalProperties: false
      properties:
        chat: {type: string, description: "One of a chat account's `destinations`. Only for a notification."}
        user_id: {type: string, maxLength: 200}
        phone: {type: string, description: "With its country code, or as dialled in the tenant's `region`."}
        email: {type: string}
        time_zone: {type: string, example: Europe/London}
        locale: {type: string, example: pt-BR}
        params: {$ref: "#/components/schemas/Params"}

    Params:
      type: object
      # So generated Java leaves it out, and sends no empty map.
      nullable: true
      description: >-
        Texts, numbers and booleans. A `money` parameter is `{"amount": "1234.50", "currency": "EUR"}`. A list has up to 1,000 items,
        which may be objects and hold lists.
      additionalProperties: true

    Attributes:
      type: object
      nullable: true
      description: Up to 100 texts, numbers and booleans, which templates read as `user.<name>`. Each may have 2,000 characters, and all 8,000.
      additionalProperties: true

    NotificationType:
      type: object
      required: [notification_type, traffic_class, category, title, channels, params]
      properties:
        notification_type: {type: string}
        traffic_class: {$ref: "#/components/schemas/TrafficClass"}
        category: {type: string, nullable: true}
        title: {type: string, nullable: true}
        channels: {type: array, items: {$ref: "#/components/schemas/Channel"}}
        params:
          type: object
          additionalProperties:
            title: ParamDeclaration
            type: object
            required: [type, required, secret]
            properties:
              type: {type: string, enum: [text, list, number, money, datetime, date]}
              required: {type: boolean}
              secret: {type: boolean}

    TypePreference:
      type: object
      required: [notification_type, category, title, channels]
      properties:
        notification_type: {type: string}
        category: {type: string, nullable: true}
        title: {type: string, nullable: true}
        channels:
          type: object
          description: By channel.
          additionalProperties:
            title: Toggle
            type: object
            required: [enabled, locked]
            properties:
              enabled: {type: boolean, description: The user's consent allows it.}
              locked: {type: boolean, description: "The type is exempt from opt-outs, or the user has texted STOP."}
              unreachable: {type: boolean, description: "Present if the user has no address or device that works."}

    Notification:
      type: object
      required: [notification_id, request_id, notification_type, template_version, traffic_class, state, accepted_at, expire_at,
                 counts, progress, rates, rates_by_channel]
      properties:
        notification_id: {type: string, format: uuid}
        request_id: {type: string, nullable: true}
        key: {type: string, nullable: true}
        name: {type: string, nullable: true}
        notification_type: {type: string}
        template_version: {type: integer}
        traffic_class: {$ref: "#/components/schemas/TrafficClass"}
        state: {$ref: "#/components/schemas/NotificationState"}
        accepted_at: {type: string, format: date-time}
        expire_at: {type: string, format: date-time, nullable: true, description: When its last message expires. Null while it is held.}
        counts:
          type: object
          description: Deliveries by state, with every state present. A campaign counts those not yet made as `PLANNED`, or as `SUPPRESSED` or `EXPIRED` once it is cancelled or has expired.
          additionalProperties: {type: integer}
        progress:
          type: object
          required: [total, finished]
          properties:
            total: {type: integer}
            finished: {type: integer, description: Deliveries for which the hub has no call left to make.}
        rates: {$ref: "#/components/schemas/Rates"}
        rates_by_channel: {type: object, additionalProperties: {$ref: "#/components/schemas/Rates"}}
        campaign:
          type: object
          nullable: true
          description: For one with an audience or a schedule.
          required: [recipients, audience_id, file, schedule_at, schedule_local, spread_seconds]
          properties:
            recipients: {type: integer}
            audience_id: {type: string, format: uuid, nullable: true}
            file: {type: string, nullable: true, description: The name of the dropped file.}
            schedule_at: {type: string, format: date-time, nullable: true}
            schedule_local: {type: string, nullable: true}
            spread_seconds: {type: integer}

    Run:
      type: object
      required: [run_id, notification_id, row, user_id, state, status_reason, step, wakes_at, ended_at, digest_id, steps]
      properties:
        run_id: {type: string, format: uuid}
        notification_id: {type: string, format: uuid}
        row: {type: integer}
        user_id: {type: string, nullable: true}
        state: {type: string, enum: [WAITING, PAUSED, DONE, DIGESTED, CANCELLED, EXPIRED, SUPPRESSED]}
        status_reason: {type: string, nullable: true, description: "One of a delivery's reasons, if it was stopped."}
        step: {type: integer, nullable: true, description: "The step that it waits at, from 1."}
        wakes_at: {type: string, format: date-time, nullable: true}
        ended_at: {type: string, format: date-time, nullable: true}
        digest_id: {type: string, format: uuid, nullable: true, description: The notification of the digest that its event went into.}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}

    Step:
      type: object
      required: [step, kind, description, outcome, reason, due_at, at, delivery_ids]
      properties:
        step: {type: integer}
        kind: {type: string, enum: [send, wait, digest, fallback]}
        description: {type: string}
        outcome: {type: string, enum: [ran, skipped, waiting, pending, not_reached]}
        reason: {type: string, nullable: true, description: A sentence for people.}
        due_at: {type: string, format: date-time, nullable: true, description: When the run reached it.}
        at: {type: string, format: date-time, nullable: true, description: When the run passed it.}
        delivery_ids: {type: array, items: {type: string, format: uuid}}
        channels: {$ref: "#/components/schemas/Messages"}

    Schedule:
      type: object
      required: [id, cron, time_zone, next_at, last_notification_id, last_error]
      properties:
        id: {type: string}
        cron: {type: string}
        time_zone: {type: string}
        notification: {type: object, additionalProperties: true, description: "The request, as it was put. A list leaves it out."}
        next_at: {type: string, format: date-time, description: "With `recipient`, the next time in any zone that a recipient may have."}
        last_notification_id: {type: string, format: uuid, nullable: true}
        last_error: {type: string, nullable: true, description: "Why the latest occurrence was not sent, if it was not."}

    Subscription:
      type: object
      required: [topic, user_id]
      properties:
        topic: {type: string}
        user_id: {type: string}

    Messages:
      type: object
      description: One rendered message for each channel. A dry run masks secret parameters.
      additionalProperties: {type: object, additionalProperties: true}

    Rates:
      type: object
      required: [accepted, provider_accepted, delivered, read]
      properties:
        accepted: {$ref: "#/components/schemas/Rate"}
        provider_accepted: {$ref: "#/components/schemas/Rate"}
        delivered: {$ref: "#/components/schemas/Rate"}
        read: {$ref: "#/components/schemas/Rate"}

    Rate:
      type: object
      required: [rate, count, of, unknown, coverage]
      properties:
        rate:
          # No type, as generated Java clients cannot read a choice between a number and a text.
          description: >-
            A number from 0 to 1: `count` over `of`, which is the least that it can be. It is the text `unknown` where nothing
            speaks for it and something might.
        count: {type: integer}
        of: {type: integer, description: "All deliveries for `accepted`; for the others, those that were not suppressed."}
        unknown: {type: integer}
        coverage: {type: number, description: The share of which it is known either way.}

    Report:
      type: object
      required: [from, to, step, group_by, data, groups, total]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        step: {type: string, enum: [hour, day]}
        group_by: {type: array, items: {type: string, enum: [tenant, type, channel, provider]}}
        data: {type: array, items: {$ref: "#/components/schemas/ReportRow"}, description: "For each step and group that has deliveries, oldest first."}
        groups: {type: array, items: {$ref: "#/components/schemas/ReportRow"}, description: "Each over the whole span, largest first."}
        total: {$ref: "#/components/schemas/ReportRow"}

    ReportRow:
      type: object
      description: What the report is not grouped by is null.
      required: [deliveries, counts, rates]
      properties:
        start: {type: string, format: date-time}
        tenant: {type: string, nullable: true}
        type: {type: string, nullable: true}
        channel: {type: string, nullable: true}
        provider: {type: string, nullable: true, description: "The account of the last call. Null for what is pending, or had no call."}
        deliveries: {type: integer}
        counts: {type: object, additionalProperties: {type: integer}, description: "By state, adding up to `deliveries`. All pending work is `PLANNED`."}
        rates: {$ref: "#/components/schemas/Rates"}

    NotificationState:
      type: string
      enum: [HELD, ACCEPTED, RUNNING, PAUSED, DONE, CANCELLED]
      description: "`DONE` says that the hub has no call left to make. A receipt can still change the counts, or start a fallback."

    DryRun:
      type: object
      description: With consent and profiles as they stand now.
      required: [recipients, without_time_zone, would_send, deferred, suppressed, examples, sample]
      properties:
        recipients: {type: integer}
        without_time_zone: {type: integer}
        would_send: {type: object, description: Deliveries by channel., additionalProperties: {type: integer}}
        deferred: {type: integer, description: Of those that would be sent. They would first wait for the end of quiet hours.}
        suppressed: {type: object, description: "Deliveries by `status_reason`.", additionalProperties: {type: integer}}
        examples:
          type: array
          description: Up to 100 for each reason.
          items:
            type: object
            required: [row, user_id, channel, reason, detail]
            properties:
              row: {type: integer}
              user_id: {type: string, nullable: true}
              channel: {$ref: "#/components/schemas/Channel"}
              reason: {type: string}
              detail: {type: string, nullable: true}
        sample: {$ref: "#/components/schemas/Messages"}
        sms:
          type: object
          nullable: true
          required: [segments, most_segments, ucs2]
          properties:
            segments: {type: integer, description: Of all the messages together.}
            most_segments: {type: integer}
            ucs2: {type: integer, description: Messages with a character outside the GSM alphabet.}

    Import:
      type: object
      required: [audience_id, accepted, rejected, without_time_zone, columns, errors]
      properties:
        audience_id: {type: string, format: uuid, nullable: true, description: Null in a dry run.}
        accepted: {type: integer}
        rejected: {type: integer}
        without_time_zone: {type: integer}
        columns: {type: array, items: {type: string}, description: Those that can fill parameters.}
        errors: {$ref: "#/components/schemas/RowErrors"}
        hidden_rows: {type: integer, description: "How many rows of the sheet were hidden. Absent if none were."}
        dry_run: {$ref: "#/components/schemas/DryRun"}

    RowErrors:
      type: array
      description: The first 1,000.
      items:
        title: RowError
        type: object
        required: [row, column, reason]
        properties:
          row: {type: integer, description: As a spreadsheet shows it.}
          column: {type: string, nullable: true}
          reason: {type: string}

    Audience:
      type: object
      required: [audience_id, created_at, size, without_time_zone, columns]
      properties:
        audience_id: {type: string, format: uuid}
        created_at: {type: string, format: date-time}
        size: {type: integer}
        without_time_zone: {type: integer}
        columns: {type: array, items: {type: string}}

    User:
      type: object
      additionalProperties: false
      properties:
        user_id: {type: string, readOnly: true}
        phone: {type: string, nullable: true}
        email: {type: string, nullable: true}
        time_zone: {type: string, nullable: true}
        locale: {type: string, nullable: true}
        quiet_hours:
          type: object
          nullable: true
          required: [start, end]
          properties:
            start: {type: string, example: "21:00"}
            end: {type: string, example: "08:00"}
        attributes: {$ref: "#/components/schemas/Attributes"}
        devices: {type: array, readOnly: true, items: {$ref: "#/components/schemas/Device"}}

    WebPushKeys:
      type: object
      description: Those of a browser's subscription. As a device, it has the platform `web`, and its `endpoint` is the token.
      required: [p256dh, auth]
      additionalProperties: false
      properties: {p256dh: {type: string}, auth: {type: string}}

    Device:
      type: object
      required: [platform]
      additionalProperties: false
      properties:
        token: {type: string, readOnly: true}
        platform: {type: string, enum: [apns, fcm, web]}
        keys: {$ref: "#/components/schemas/WebPushKeys"}
        app: {type: string, nullable: true}
        registered_at: {type: string, format: date-time, readOnly: true}
        active: {type: boolean, readOnly: true, description: False once its provider has reported the token dead.}

    Preferences:
      type: object
      required: [opt_outs]
      additionalProperties: false
      properties:
        opt_outs:
          type: array
          maxItems: 1000
          items:
            type: object
            description: A key that is left out means all.
            properties:
              channel: {$ref: "#/components/schemas/Channel"}
              notification_type: {type: string}
              category: {$ref: "#/components/schemas/Category"}
              except: {$ref: "#/components/schemas/Exceptions"}
        other_opt_outs:
          type: array
          readOnly: true
          description: "What stands besides, for the user or an address in the profile: a STOP, an unsubscribe, an import."
          items:
            type: object
            required: [via, given_at]
            properties:
              channel: {$ref: "#/components/schemas/Channel"}
              notification_type: {type: string}
              category: {$ref: "#/components/schemas/Category"}
              except: {$ref: "#/components/schemas/Exceptions"}
              via: {type: string}
              given_at: {type: string, format: date-time}
    Category: {type: string, description: "A `category` of the tenant's types, in place of `notification_type`. `marketing` also covers every bulk type."}
    Exceptions:
      type: array
      description: "What is sent all the same, as after a yes to one type. Put back unchanged, it stays; it cannot be set."
      items:
        title: Exemption
        type: object
        required: [channel, notification_type]
        properties:
          channel: {$ref: "#/components/schemas/Channel"}
          notification_type: {type: string}

    InboxMessage:
      type: object
      required: [delivery_id, position, title, body, url, data, created_at, read_at, archived]
      properties:
        delivery_id: {type: string, format: uuid}
        position: {type: integer, format: int64, description: Higher for a newer message of the same inbox.}
        title: {type: string, nullable: true}
        body: {type: string, description: "Text, not HTML."}
        url: {type: string, nullable: true, description: As rendered. Check its scheme before following it.}
        data: {type: object, additionalProperties: {type: string}}
        created_at: {type: string, format: date-time}
        read_at: {type: string, format: date-time, nullable: true}
        archived: {type: boolean}
    UnreadCount: {type: integer, maximum: 1000, description: "Messages neither read nor archived, counted up to 1,000."}
    Erasure:
      type: object
      required: [erasure_id, state, accepted_at, finished_at]
      properties:
        erasure_id: {type: string, format: uuid}
        state: {type: string, enum: [RUNNING, DONE]}
        accepted_at: {type: string, format: date-time}
        finished_at: {type: string, format: date-time, nullable: true}

    Consent:
      type: object
      required: [consent_id, about, answer, channel, notification_type, sender, via, source, given_at, recorded_at]
      properties:
        consent_id: {type: string, format: uuid}
        about: {type: string, enum: [user_id, phone, email]}
        answer: {type: string, enum: ["yes", "no", withdrawn, invalid_address, unreachable, erased]}
        channel: {type: string, nullable: true, description: Null for all.}
        notification_type: {type: string, nullable: true, description: Null for all.}
        category: {type: string, nullable: true, description: "Null for all, and where a type is named."}
        sender: {type: string, nullable: true, description: What a STOP or START was said to.}
        via: {type: string, enum: [recipient, preferences, api, import]}
        source: {type: string}
        given_at: {type: string, format: date-time}
        recorded_at: {type: string, format: date-time}

    Delivery:
      type: object
      required: [delivery_id, notification_id, row, user_id, channel, traffic_class, state, version, provider,
                 provider_message_id, attempt_count, next_attempt_at, fallback_of, fallback_id]
      properties:
        delivery_id: {type: string, format: uuid}
        notification_id: {type: string, format: uuid}
        row: {type: integer, description: "The recipient's row in its file, or its place in the request from 1."}
        user_id: {type: string, nullable: true}
        channel: {$ref: "#/components/schemas/Channel"}
        traffic_class: {$ref: "#/components/schemas/TrafficClass"}
        state: {$ref: "#/components/schemas/DeliveryState"}
        status_reason:
          type: string
          nullable: true
          enum: [opted_out, not_opted_in, quiet_hours, frequency_cap, duplicate, no_address, endpoint_inactive, invalid_params,
                 local_time_passed, paused, awaiting_earlier, no_provider, country_not_allowed, rehearsal, unknown_tenant, cancelled, expired,
                 discarded, invalid_address, rejected, no_route, unreachable, expired_at_provider, throttled, provider_unavailable,
                 provider_error, account_incident, no_answer, interrupted, delivery_unknown, internal_error, null]
        version: {type: integer, description: That of its latest callback.}
        provider: {type: string, nullable: true, description: The account of the latest attempt.}
        provider_message_id: {type: string, nullable: true}
        attempt_count: {type: integer, description: Requests made to providers.}
        next_attempt_at: {type: string, format: date-time, nullable: true, description: Set while it waits for a retry or for the end of quiet hours.}
        fallback_of: {type: string, format: uuid, nullable: true, description: The delivery that this one stands in for.}
        fallback_id: {type: string, format: uuid, nullable: true, description: The delivery that stands in for this one.}
        notification_type: {type: string, description: In lists across notifications.}
        created_at: {type: string, format: date-time, description: In lists across notifications.}
        attempts: {type: array, description: Not in lists., items: {$ref: "#/components/schemas/Attempt"}}
        events: {type: array, description: Not in lists., items: {$ref: "#/components/schemas/Event"}}

    Attempt:
      type: object
      required: [number, provider, started_at, ended_at, provider_code, possibly_sent]
      properties:
        number: {type: integer}
        provider: {type: string}
        started_at: {type: string, format: date-time}
        ended_at: {type: string, format: date-time, nullable: true}
        outcome:
          type: string
          nullable: true
          description: Null while no result is on record.
          enum: [accepted, refused, throttled, sender_throttled, deferred, unavailable, server_error, account_incident,
                 sender_incident, no_answer, withheld, null]
        provider_code: {type: string, nullable: true}
        possibly_sent: {type: boolean}

    Event:
      type: object
      required: [attempt, type, provider_status, provider_code, source, received_at]
      properties:
        attempt: {type: integer}
        type: {type: string, enum: [accepted, delivered, read, failed, noted, unmapped]}
        provider_status: {type: string}
        provider_code: {type: string, nullable: true}
        source: {type: string, enum: [webhook, look_up, app]}
        received_at: {type: string, format: date-time}

    ShipmentFields:
      type: object
      description: A new shipment needs only `tracking_number`.
      properties:
        tracking_number: {type: string}
        carrier: {type: string, nullable: true, description: "A name such as `dhl-paket`, or the provider's code."}
        order_id: {type: string}
        user_id: {type: string}
        recipient: {$ref: "#/components/schemas/Recipient"}
        params: {$ref: "#/components/schemas/Params"}
        promised_by:
          type: string
          nullable: true
          example: "2027-03-18"
          description: An ISO time, or a date in any usual spelling that leaves no doubt. A date ends in the `recipient`'s time zone, or else in the tenant's. In a correction, null withdraws it.
        destination_postal_code: {type: string}
        destination_country: {type: string, example: GB}
        destination_state: {type: string, maxLength: 100}
        destination_city: {type: string, maxLength: 100}
        destination_phone: {type: string, description: "The phone number on the label, or its last four digits. Nothing is sent to it."}
        origin_country: {type: string, example: CN}
        ship_date: {type: string, example: "2027-03-14", description: "An ISO date, or a time on that day."}
        shipper_name: {type: string, maxLength: 100}
        shipper_account_number: {type: string, maxLength: 100, description: The shipper's account with the carrier.}
        consignee_name: {type: string, maxLength: 100}
        consignee_tax_id: {type: string, maxLength: 100, description: Brazil's CPF or CNPJ.}
        tracking_key: {type: string, maxLength: 100}

    Shipment:
      type: object
      required: [shipment_id, tracking_number, carrier, order_id, user_id, class, provider, registration,
                 missing_details, provider_code, next_attempt_at, accepted_at, registered_at, sub_status, provider_status, status_as_of,
                 carrier_name, last_scan_at, ship_date, estimated_delivery, estimated_delivery_from, promised_by, late, silent_since,
                 tracking_url, notification_ids, events]
      properties:
        shipment_id: {type: string, format: uuid}
        tracking_number: {type: string}
        carrier: {type: string, nullable: true, description: "The provider's, once it has named one."}
        order_id: {type: string, nullable: true}
        user_id: {type: string, nullable: true}
        class: {type: string, enum: [live, backfill]}
        provider: {type: string}
        registration: {$ref: "#/components/schemas/Registration"}
        registration_reason:
          type: string
          nullable: true
          enum: [invalid_number, carrier_not_detected, invalid_carrier, details_required, rejected, throttled, provider_unavailable,
                 account_paused, no_answer, attempts_exhausted, too_old, stopped, stopped_by_provider, unknown_to_provider,
                 restart_used, restart_failed, number_reused, null]
        missing_details:
          type: array
          description: With `details_required`, the fields to supply or correct. Empty if the provider did not say which.
          items: {type: string, example: ship_date}
        provider_code: {type: string, nullable: true}
        next_attempt_at: {type: string, format: date-time, nullable: true, description: When its registration is or was due.}
        accepted_at: {type: string, format: date-time}
        registered_at: {type: string, format: date-time, nullable: true}
        status: {$ref: "#/components/schemas/ShipmentStatus"}
        sub_status: {type: string, nullable: true, description: The provider's own word.}
        provider_status: {type: string, nullable: true, description: "The provider's word for the status, also one that the hub does not know."}
        status_as_of: {type: string, format: date-time, nullable: true, description: When the provider last heard from a carrier.}
        carrier_name: {type: string, nullable: true, example: DHL Paket, description: As people write it. Null for a carrier that is known only by a number.}
        last_scan_at: {type: string, format: date-time, nullable: true, description: A scan's time with no offset is read as UTC.}
        ship_date: {type: string, format: date, nullable: true}
        estimated_delivery: {type: string, format: date, nullable: true, description: "The last day on which the provider expects the parcel, while it is on its way."}
        estimated_delivery_from: {type: string, format: date, nullable: true, description: The first such day.}
        promised_by: {type: string, nullable: true, description: "A date, or a time in UTC."}
        late: {type: boolean}
        silent_since: {type: string, format: date-time, nullable: true, description: What `silent_for` counts from. Null unless more scans should come.}
        tracking_url: {type: string, description: The page for its customer. Whoever has the link can open it.}
        notification_ids: {type: array, items: {type: string, format: uuid}}
        events:
          type: array
          description: Oldest first.
          items:
            title: Scan
            type: object
            required: [occurred_at, local_time, sub_status, description, location, carrier]
            properties:
              occurred_at: {type: string, format: date-time, nullable: true, description: Null unless the time and its offset are known.}
              local_time: {type: string, nullable: true, description: As the carrier gave it.}
              status: {$ref: "#/components/schemas/ShipmentStatus"}
              sub_status: {type: string, nullable: true}
              description: {type: string}
              location: {type: string, nullable: true}
              carrier: {type: string, nullable: true}
    Registration: {type: string, enum: [PENDING, SUBMITTING, UNKNOWN, REGISTERED, NEEDS_CORRECTION, DEAD_LETTER, STOPPED]}
    ShipmentStatus:
      type: string
      nullable: true
      enum: [NOT_FOUND, INFO_RECEIVED, IN_TRANSIT, OUT_FOR_DELIVERY, DELIVERY_FAILED, AVAILABLE_FOR_PICKUP, DELIVERED, EXCEPTION,
             EXPIRED, null]

    TrackingFigures:
      type: object
      description: Counts and percentiles are of the last hour, and arrivals of the last minute.
      required: [account, registration, scans]
      properties:
        account: {type: string}
        allowance:
          type: object
          nullable: true
          properties:
            total: {type: integer}
            left: {type: integer}
            as_of: {type: string, format: date-time}
        registration:
          type: object
          properties:
            classes:
              type: object
              additionalProperties:
                type: object
                properties:
                  waiting: {type: integer}
                  oldest_age_seconds: {type: integer, nullable: true}
                  time_to_register: {$ref: "#/components/schemas/Percentiles"}
            capacity_per_second: {type: number}
            arrivals_per_second: {type: number}
            time_to_drain: {$ref: "#/components/schemas/DrainTime"}
            calls: {type: integer}
            throttled_calls: {type: integer}
            records: {type: object, description: By the registration that each was left with., additionalProperties: {type: integer}}
            retries: {type: integer}
            success_rate: {type: number, nullable: true}
            needs_correction: {type: integer}
            dead_letters: {type: integer}
        scans:
          type: object
          properties:
            pushes: {type: integer}
            stale: {type: integer}
            reconcile_calls: {type: integer}
            webhook_lag: {$ref: "#/components/schemas/Percentiles"}
            scan_age: {$ref: "#/components/schemas/Percentiles"}
    Percentiles:
      type: object
      nullable: true
      properties:
        median_seconds: {type: number}
        p99_seconds: {type: number}
    DrainTime:
      type: object
      properties:
        seconds: {type: integer, nullable: true}
        in_words: {type: string, example: never at this rate}

    Provider:
      type: object
      required: [account, kind, channel, state, reason, holds, budget, rate, rate_now, in_flight_limit, in_flight, short_of_slots, closed_to]
      properties:
        account: {type: string}
        kind: {type: string}
        channel: {type: string, description: "A channel, `callback` or `tracking`."}
        state: {type: string, enum: [ACTIVE, PAUSED, OPEN], description: "`OPEN` is this node's breaker."}
        reason: {type: string, nullable: true}
        holds:
          type: array
          description: What exactly is held. One on a single tenant leaves the account `ACTIVE`.
          items: {$ref: "#/components/schemas/Hold"}
        budget: {type: string}
        rate: {type: string}
        rate_now: {type: number, description: Calls a second; below `rate` while the provider refuses calls.}
        in_flight_limit: {type: integer}
        allowance_left: {type: integer, nullable: true, description: "Registrations, where a tracking provider tells."}
        in_flight: {type: object, description: "On this node, by class.", additionalProperties: {type: integer}}
        short_of_slots: {type: boolean, description: "Work waits for call slots, not for the rate."}
        closed_to:
          type: array
          description: Classes kept out by a `Retry-After` or a spent allowance.
          items: {$ref: "#/components/schemas/TrafficClass"}

    Hold:
      type: object
      required: [tenant, class, reason, since, next_probe_at]
      properties:
        tenant: {type: string, nullable: true}
        class: {type: string, nullable: true}
        reason: {type: string}
        since: {type: string, format: date-time}
        next_probe_at: {type: string, format: date-time, nullable: true}

    Lane:
      type: object
      required: [lane, paused, ready, queued, sending, upcoming, oldest_age_seconds, rate_per_second, time_to_drain]
      properties:
        lane: {type: string, example: sms.bulk}
        paused: {type: boolean}
        ready: {type: integer, description: "Due and waiting in the database. Counted up to 100,000."}
        queued: {type: integer, deprecated: true, description: Always 0. Work is claimed straight from being ready.}
        sending: {type: integer}
        upcoming: {type: integer, description: The rest of the campaigns that are running.}
        oldest_age_seconds: {type: integer, nullable: true, description: Of the ready work that was counted.}
        rate_per_second: {type: number, description: Handed to providers in the last half minute.}
        time_to_drain: {$ref: "#/components/schemas/DrainTime"}

    DeadLetter:
      type: object
      required: [id, lane, tenant, reason, account, attempt_count, possibly_sent, fallback_id, expires_at]
      properties:
        id: {type: string, format: uuid, description: "The delivery's or shipment's id, or the callback's `webhook-id`."}
        lane: {type: string}
        tenant: {type: string}
        reason: {type: string}
        account: {type: string, nullable: true}
        attempt_count: {type: integer}
        possibly_sent: {type: boolean}
        fallback_id: {type: string, format: uuid, nullable: true, description: A replay leaves it unless this delivery has failed too.}
        expires_at: {type: string, format: date-time, nullable: true, description: A shipment has none.}

    Alert:
      type: object
      required: [name, subject, message, count, first_at, last_at, open, resolved_at]
      properties:
        name:
          type: string
          enum: [hub_paused, account_paused, breaker_open, ceiling_reached, allowance_spent, slowed_down, no_route, unmapped_event, set_aside,
                 drop_failed, upkeep_failed, otp_slow, lane_stalled, transactional_expired, dead_letters, unknown_outcomes, broker_down, shard_down, route_stopped,
                 disk_low, stale_configuration]
        subject: {type: string}
        message: {type: string}
        count: {type: integer}
        first_at: {type: string, format: date-time}
        last_at: {type: string, format: date-time}
        open: {type: boolean}
        resolved_at: {type: string, format: date-time, nullable: true}

    DeliveryChange:
      type: object
      description: The `data` of a callback whose type starts with `delivery.`.
      required: [delivery_id, version, state, notification_id, notification_type, row, channel]
      properties:
        delivery_id: {type: string, format: uuid}
        version: {type: integer, description: Callbacks come in any order. The highest counts.}
        state: {$ref: "#/components/schemas/DeliveryState"}
        status_reason: {type: string, nullable: true}
        notification_id: {type: string, format: uuid}
        request_id: {type: string, nullable: true}
        notification_type: {type: string}
        row: {type: integer}
        user_id: {type: string, nullable: true}
        channel: {$ref: "#/components/schemas/Channel"}
        provider: {type: string, nullable: true}
        provider_message_id: {type: string, nullable: true}
        fallback_of: {type: string, format: uuid, nullable: true}
        fallback_id: {type: string, format: uuid, nullable: true}

    RunEnd:
      type: object
      description: The `data` of a callback whose type starts with `run.`.
      required: [run_id, state, notification_id, notification_type, row]
      properties:
        run_id: {type: string, format: uuid}
        state: {type: string, enum: [DONE, DIGESTED, CANCELLED, EXPIRED, SUPPRESSED]}
        status_reason: {type: string, nullable: true}
        notification_id: {type: string, format: uuid}
        request_id: {type: string, nullable: true}
        notification_type: {type: string}
        row: {type: integer}
        user_id: {type: string, nullable: true}
        digest_id: {type: string, format: uuid, nullable: true}

    ShipmentChange:
      type: object
      description: The `data` of a callback whose type starts with `shipment.`.
      required: [shipment_id, version, tracking_number, registration, missing_details]
      properties:
        shipment_id: {type: string, format: uuid}
        version: {type: integer, description: Callbacks come in any order. The highest counts.}
        tracking_number: {type: string}
        carrier: {type: string, nullable: true}
        order_id: {type: string, nullable: true}
        user_id: {type: string, nullable: true}
        registration: {$ref: "#/components/schemas/Registration"}
        registration_reason: {type: string, nullable: true}
        missing_details: {type: array, items: {type: string}}
        status: {$ref: "#/components/schemas/ShipmentStatus"}
        sub_status: {type: string, nullable: true}
        previous_status: {$ref: "#/components/schemas/ShipmentStatus"}
        estimated_delivery: {type: string, format: date, nullable: true}
        promised_by: {type: string, nullable: true}
        last_scan_at: {type: string, format: date-time, nullable: true}
        tracking_url: {type: string}
        notification_id: {type: string, format: uuid, nullable: true, description: Null where the customer was not told.}

    ReceivedReply:
      type: object
      description: The `data` of the callback `reply.received`.
      required: [channel, from, to, text, provider, provider_message_id]
      properties:
        channel: {$ref: "#/components/schemas/Channel"}
        from: {type: string}
        to: {type: string}
        text: {type: string}
        provider: {type: string}
        provider_message_id: {type: string}

    Problem:
      type: object
      required: [type, title, status, code, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code:
          type: string
          enum: [unreadable, unauthenticated, forbidden, bad_signature, not_found, method_not_allowed, request_id_reused,
                 wrong_state, request_timeout, too_large, invalid, too_many_requests, internal_error, unavailable]
        detail: {type: string}
        errors:
          type: array
          items:
            title: FieldError
            type: object
            required: [field, reason]
            properties:
              field: {type: string, example: "recipients[0].phone"}
              reason: {type: string}

    Channel: {type: string, enum: [sms, email, push, inbox, whatsapp, chat]}
    TrafficClass: {type: string, enum: [transactional, normal, bulk, live, backfill, reconcile]}
    DeliveryState:
      type: string
      description: No delivery is ever `QUEUED`. A delivery goes from `PLANNED` to `SENDING`.
      enum: [PLANNED, QUEUED, SENDING, UNKNOWN, PROVIDER_ACCEPTED, DELIVERED, READ, SUPPRESSED, EXPIRED, FAILED_PERMANENT, DEAD_LETTER]
    NextCursor: {type: string, nullable: true, description: Null on the last page.}

/**
 * Requests from JMS producers: the beans of {@code routes/jms.yaml}, and each tenant's queues and rights on the
 * embedded broker. A new kind of request is added to {@code JmsIntake} and {@code IntakeQueue}.
 */
package dev.barid.ingress.jms;

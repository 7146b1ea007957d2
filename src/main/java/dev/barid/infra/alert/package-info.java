/**
 * How failures reach people: alerts for operators, throttled log lines, and the problem that a caller gets. A new alert
 * is a constant of {@code Alert.Kind}, raised through {@code Alerts}.
 */
package dev.barid.infra.alert;

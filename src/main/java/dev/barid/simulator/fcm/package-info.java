/**
 * Simulates Firebase Cloud Messaging and Google's OAuth server. A new rule for a message goes in {@code FcmRules}, and
 * a new error in {@code FcmErrorReplies}.
 */
package dev.barid.simulator.fcm;

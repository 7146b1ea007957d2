/**
 * What is specific to SMS, whatever the provider: texts from recipients, such as STOP and replies. A new opt-out
 * keyword goes in the resource {@code consent/opt-out-words.yaml}.
 */
package dev.barid.channel.sms;

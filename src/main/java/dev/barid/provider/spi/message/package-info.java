/** What a provider of SMS, e-mail or push implements. Start at {@code MessageProvider}. */
package dev.barid.provider.spi.message;

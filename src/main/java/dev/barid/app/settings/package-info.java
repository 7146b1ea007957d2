/**
 * A home's {@code application.yaml} and its encryption keys. A new setting is a component of {@link
 * dev.barid.app.settings.Settings}, which {@link dev.barid.app.settings.SettingsReader} fills.
 */
package dev.barid.app.settings;

/**
 * What a provider's simulator is: its plug-in, its base class, and the control API over all providers. A new simulator
 * extends a class of {@code message} or {@code tracking}. Nothing in or below this package knows a provider.
 */
package dev.barid.simulator.core;

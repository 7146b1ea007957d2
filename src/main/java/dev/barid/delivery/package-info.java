/**
 * A delivery is one message to one recipient on one channel. Its states, attempts, retries and fallbacks are here.
 * To change one, lock it, call a method of {@link Delivery}, and save it through {@link DeliveryUnitOfWork}.
 */
package dev.barid.delivery;

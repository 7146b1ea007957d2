/**
 * Changes to a user that span the profile, the devices and consent, such as replacing or erasing the user. A new
 * operation on users goes in {@code UserService}.
 */
package dev.barid.recipient.user;

/** The hub's side of e-mail: the routes that poll accounts' bounce mailboxes. The provider parses each mail. */
package dev.barid.channel.email;

/**
 * Servlet plumbing: receiving bodies within memory budgets, bulkheads, uploads, event streams and problem replies.
 * A new filter or Tomcat setting goes here.
 */
package dev.barid.api.web;

package dev.barid.simulator.smtp;

import dev.barid.simulator.core.faults.FaultGate;
import java.util.List;
import java.util.Optional;
import org.subethamail.smtp.AuthenticationHandler;
import org.subethamail.smtp.AuthenticationHandlerFactory;
import org.subethamail.smtp.MessageContext;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;

/** Checks AUTH PLAIN and LOGIN, and adds to a refusal the enhanced status code that SubEthaSMTP leaves out. */
final class SmtpAuthCheck implements AuthenticationHandlerFactory {
    private static final int BAD_CREDENTIALS = 535;

    private final AuthenticationHandlerFactory mechanisms;

    SmtpAuthCheck(FaultGate gate) {
        mechanisms = new EasyAuthenticationHandlerFactory((username, password, context) -> {
            boolean right = username.equals(SmtpSimulator.USERNAME) && password.equals(SmtpSimulator.PASSWORD);
            if (!right || gate.faults().refusedLogin()) {
                throw new LoginFailedException();
            }
        });
    }

    @Override
    public List<String> getAuthenticationMechanisms() {
        return mechanisms.getAuthenticationMechanisms();
    }

    @Override
    public AuthenticationHandler create() {
        AuthenticationHandler mechanism = mechanisms.create();
        return new AuthenticationHandler() {
            @Override
            public Optional<String> auth(String clientInput, MessageContext context) throws RejectException {
                try {
                    return mechanism.auth(clientInput, context);
                } catch (RejectException e) {
                    throw e.getCode() == BAD_CREDENTIALS
                            ? new RejectException(BAD_CREDENTIALS, "5.7.8 " + e.getMessage())
                            : e;
                }
            }

            @Override
            public Object getIdentity() {
                return mechanism.getIdentity();
            }
        };
    }
}

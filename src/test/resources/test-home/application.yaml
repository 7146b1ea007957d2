barid:
  operators:
    - {user: admin, password: admin-password, role: admin}
    - {user: support, password: support-password, role: support}
    - {user: marketer, password: marketer-password, role: campaigns, tenants: [shop]}
  # Tests move the clock by months, and the timer must not take their history meanwhile.
  retention: {keep: 3650d}

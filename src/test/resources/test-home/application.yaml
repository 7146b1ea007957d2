barid:
  operators:
    - {user: admin, password: admin-password, role: admin}
    - {user: support, password: support-password, role: support}
    - {user: marketer, password: marketer-password, role: campaigns, tenants: [shop]}

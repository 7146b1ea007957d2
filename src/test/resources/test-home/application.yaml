barid:
  operators:
    - {user: admin, password: admin-password, role: admin}
    - {user: support, password: support-password, role: support}

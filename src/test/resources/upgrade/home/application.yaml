barid:
  operators:
    - {user: admin, password: admin-password, role: admin}
  retention: {keep: 7d}
  drop: {settle: 200ms}

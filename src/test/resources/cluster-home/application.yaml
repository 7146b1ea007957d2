barid:
  operators: [{user: admin, password: admin-password, role: admin}]

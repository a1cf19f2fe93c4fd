schema: spec-driven
depends_on: [add-gift-cards]
